byte place[{{.N}}];
bit fork[{{.N}}];

active proctype machine() {
  do
{{- range .All}}
  :: d_step { place[{{.I}}] == 0 -> place[{{.I}}] = 1 }
  :: d_step { place[{{.I}}] == 1 && !fork[{{.I}}] -> fork[{{.I}}] = 1; place[{{.I}}] = 2 }
  :: d_step { place[{{.I}}] == 2 && !fork[{{.Next}}] -> fork[{{.Next}}] = 1; place[{{.I}}] = 3;
              assert(place[{{.Next}}] != 3 && place[({{.I}} + {{$.Last}}) % {{$.N}}] != 3) }
  :: d_step { place[{{.I}}] == 3 -> fork[{{.I}}] = 0; fork[{{.Next}}] = 0; place[{{.I}}] = 0 }
{{- end}}
  od
}
