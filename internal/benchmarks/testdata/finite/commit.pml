mtype = { Working, Prepared, Committed, Aborted, Open, Commit, Abort };
mtype stage[{{.N}}] = Working, decision = Open;
bit sent[{{.N}}], counted[{{.N}}];
#define SOME(s) (false{{range .All}} || stage[{{.I}}] == s{{end}})
#define SAFE assert(!(SOME(Committed) && SOME(Aborted)))

active proctype machine() {
  do
{{- range .All}}
  :: d_step { stage[{{.I}}] == Working -> stage[{{.I}}] = Prepared; sent[{{.I}}] = 1 }
  :: d_step { stage[{{.I}}] == Working -> stage[{{.I}}] = Aborted; SAFE }
  :: d_step { decision == Open && sent[{{.I}}] -> counted[{{.I}}] = 1 }
  :: d_step { decision == Commit -> stage[{{.I}}] = Committed; SAFE }
  :: d_step { decision == Abort -> stage[{{.I}}] = Aborted; SAFE }
{{- end}}
  :: d_step { decision == Open{{range .All}} && counted[{{.I}}]{{end}} -> decision = Commit }
  :: d_step { decision == Open -> decision = Abort }
  od
}
