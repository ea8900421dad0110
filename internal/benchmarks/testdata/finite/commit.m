type Node: 0..{{.Last}};
var stage: array [Node] of enum { Working, Prepared, Committed, Aborted };
    sent, counted: array [Node] of boolean;
    decision: enum { Open, Commit, Abort };

startstate begin
  for n: Node do stage[n] := Working; sent[n] := false; counted[n] := false; end;
  decision := Open;
end;

ruleset n: Node do
  rule stage[n] = Working ==> begin stage[n] := Prepared; sent[n] := true; end;
  rule stage[n] = Working ==> begin stage[n] := Aborted; end;
  rule decision = Open & sent[n] ==> begin counted[n] := true; end;
  rule decision = Commit ==> begin stage[n] := Committed; end;
  rule decision = Abort ==> begin stage[n] := Aborted; end;
end;
rule decision = Open & forall n: Node do counted[n] end ==> begin decision := Commit; end;
rule decision = Open ==> begin decision := Abort; end;

invariant !(exists n: Node do stage[n] = Committed end & exists n: Node do stage[n] = Aborted end);
