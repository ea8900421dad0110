const N: {{.N}};
type Seat: 0..{{.Last}};
var at: array [Seat] of 0..3;
    fork: array [Seat] of boolean;

startstate begin
  for i: Seat do at[i] := 0; fork[i] := false; end;
end;

ruleset i: Seat do
  rule at[i] = 0 ==> begin at[i] := 1; end;
  rule at[i] = 1 & !fork[i] ==> begin fork[i] := true; at[i] := 2; end;
  rule at[i] = 2 & !fork[(i + 1) % N] ==> begin fork[(i + 1) % N] := true; at[i] := 3; end;
  rule at[i] = 3 ==> begin fork[i] := false; fork[(i + 1) % N] := false; at[i] := 0; end;
end;

invariant forall i: Seat do !(at[i] = 3 & at[(i + 1) % N] = 3) end;
