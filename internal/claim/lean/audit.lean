-- Audits the compiled proof in Proof.olean against `statement`, which is defined above.
-- None of the proof's code runs here: its declarations are only data for the kernel.
open Lean in
#eval show CoreM Unit from do
  let (proof, _) ← readModuleData "Proof.olean"
  let mut declared : Std.HashMap Name ConstantInfo := {}
  for constant in proof.constants do
    declared := declared.insert constant.name constant
  declared := declared.insert `audited <| .thmInfo
    { name := `audited, levelParams := [], type := .const `statement [], value := .const `claim [] }

  let trusted ← getEnv
  let mut needed : Std.HashMap Name ConstantInfo := {}
  let mut axioms : NameSet := {}
  let mut seen : NameSet := {}
  let mut pending := #[`audited]
  while !pending.isEmpty do
    let name := pending.back!
    pending := pending.pop
    if seen.contains name then continue
    seen := seen.insert name
    if trusted.contains name then
      for used in ← collectAxioms name do
        axioms := axioms.insert used
    else if let some constant := declared[name]? then
      if constant.isUnsafe || constant.isPartial then throwError "{name} is not safe"
      if constant matches .axiomInfo _ then axioms := axioms.insert name
      needed := needed.insert name constant
      for used in constant.getUsedConstantsAsSet do
        pending := pending.push used
    else
      throwError "{name} is not declared"

  let foreign := axioms.toList.filter (![``propext, ``Classical.choice, ``Quot.sound].contains ·)
  if foreign.isEmpty then
    discard <| trusted.replay needed
    IO.println "accepted"
  else
    IO.println s!"axioms {foreign}"
