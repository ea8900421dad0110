package generators

// collectionMechanisms lists the mechanisms over sets, maps, lists, records, optionals and strings, plainest first.
func collectionMechanisms() []func(*mechanism) {
	return []func(*mechanism){
		rosterMechanism, ownerMechanism, labelMechanism, quotaMechanism, stackMechanism, ticketMechanism,
	}
}

func rosterMechanism(m *mechanism) {
	key := m.oneOf("Nat", "String", "Int")
	m.number("#seats", 2, 4)
	m.variable("@Crew", "Set("+key+")", "emptySet")
	m.variable("@OnDuty", "Set("+key+")", "emptySet")
	m.invariant("DutyIsForCrew", m.oneOf("@OnDuty subsetOf @Crew", "forall id in @OnDuty: id in @Crew"))
	m.milestone = milestone{"size(@Crew) > 0", 1}
	m.action("Hire%N(id: "+key+")", "require id notIn @Crew", m.maybe("require size(@Crew) < #seats"), "@Crew := @Crew union {id}")
	m.action("Staff%N(id: "+key+")", m.guards("id in @Crew", "id notIn @OnDuty"), "@OnDuty := @OnDuty union {id}")
	m.action("Dismiss%N(id: "+key+")", "require id in @Crew", m.oneOf("require id notIn @OnDuty", `@OnDuty := @OnDuty \ {id}`), `@Crew := @Crew \ {id}`)
	m.action("Relieve%N(id: "+key+")", "let present := id in @OnDuty", m.oneOf(`@OnDuty := @OnDuty \ {id}`, "@OnDuty := emptySet"), "return present")
}

func ownerMechanism(m *mechanism) {
	key := m.oneOf("Nat", "String")
	m.number("#holds", 2, 4)
	m.variable("@Owner", key+" | null", "null")
	m.variable("@Holds", "Nat", "0")
	m.invariant("IsHeldByItsOwner", "(@Owner == null) == (@Holds == 0)")
	m.milestone = milestone{"@Owner != null", 1}
	m.action("Claim%N(who: "+key+")", "require @Owner == null or @Owner == who", "require @Holds < #holds", "@Owner := who", "@Holds := @Holds + 1")
	m.action("Yield%N(who: "+key+")", "require @Owner == who", "@Holds := @Holds - 1", "if @Holds == 0 {\n@Owner := null\n}", m.maybe("return @Holds"))
	m.action("Seize%N", "require @Holds >= 2", "let former := @Owner", "@Owner := null", "@Holds := 0", "return former")
}

func labelMechanism(m *mechanism) {
	m.variable("@Status", "String", `"blank"`)
	m.variable("@Label", "String", `""`)
	m.invariant("StatusIsKnown", `@Status in {"blank", "named", "sealed"}`)
	m.invariant("IsNamed", `@Status != "blank" implies @Label != ""`)
	m.milestone = milestone{`@Status == "named"`, 1}
	m.action("Name%N(label: String)", m.guards(`@Status != "sealed"`, m.oneOf(`label != ""`, "length(label) >= 1")), "@Label := label", `@Status := "named"`)
	m.action("Seal%N", `require @Status == "named"`, `@Status := "sealed"`, m.maybe("return @Label"))
	m.action("Wipe%N(label: String)", m.guards(`@Status == "sealed"`, "label == @Label"), `@Label := ""`, `@Status := "blank"`)
}

func quotaMechanism(m *mechanism) {
	key := m.oneOf("Nat", "String")
	m.number("#quota", 4, 9)
	m.variable("@Usage", "Map("+key+", Nat)", "emptyMap")
	m.invariant("KeepsQuotas", m.oneOf("forall id in @Usage.keys: @Usage[id] <= #quota", "forall used in @Usage.values: used <= #quota"))
	m.milestone = milestone{"size(@Usage) > 0", 1}
	known := "id in " + m.oneOf("@Usage", "@Usage.keys")
	m.action("Enrol%N(id: "+key+")", "require id notIn @Usage", "@Usage[id] := "+m.oneOf("0", "1"))
	m.action("Use%N(id: "+key+", hours: Nat)", "require "+known, m.guards("hours >= 1", "hours <= 3"), m.oneOf(
		"require @Usage[id] + hours <= #quota\n@Usage[id] := @Usage[id] + hours",
		"@Usage[id] := @Usage[id] + hours\nrequire @Usage[id] <= #quota",
	), m.maybe("return #quota - @Usage[id]"))
	m.action("Bill%N(id: "+key+")", m.guards(known, "@Usage[id] >= 2"), "let hours := @Usage[id]", m.oneOf("@Usage[id] := 0", `@Usage := @Usage \ {id}`), "return hours")
}

func stackMechanism(m *mechanism) {
	m.number("#height", 2, 4)
	m.number("#heaviest", 10, 60)
	m.variable("@Stack", "List(Nat)", "emptyList")
	m.invariant("StackIsLow", "length(@Stack) <= #height")
	m.invariant("StackIsLight", "forall weight in @Stack: weight <= #heaviest")
	m.milestone = milestone{"length(@Stack) >= 2", 2}
	m.action("Stack%N(weight: Nat)", "require weight <= #heaviest", m.oneOf(
		"require length(@Stack) < #height\n@Stack := append(@Stack, weight)",
		"@Stack := append(@Stack, weight)\nrequire length(@Stack) <= #height",
	), m.maybe("return length(@Stack)"))
	m.action("Unstack%N", "require length(@Stack) > 0", "let top := length(@Stack) - 1", "let weight := @Stack[top]", "@Stack := take(@Stack, top)", "return weight")
	m.action("Lighten%N(place: Nat)", "require place < length(@Stack)", "@Stack[place] := "+m.oneOf("0", "@Stack[place] / 2"))
}

func ticketMechanism(m *mechanism) {
	m.number("#urgent", 2, 4)
	m.members = append(m.members, "type %NFault = { reporter: String, urgency: Nat, fixed: Bool }")
	m.variable("@Faults", "Map(Nat, %NFault)", "emptyMap")
	m.invariant("FaultsAreRanked", "forall fault in @Faults.values: fault.urgency <= #urgent and (fault.fixed implies fault.urgency == 0)")
	m.milestone = milestone{"size(@Faults) > 0", 1}
	m.action("Report%N(id: Nat, reporter: String)", "require id notIn @Faults", "@Faults[id] := %NFault { reporter: reporter, urgency: 1, fixed: false }")
	m.action("Escalate%N(id: Nat)", "require id in @Faults", "let fault := @Faults[id]", m.guards("not fault.fixed", "fault.urgency < #urgent"), m.oneOf(
		"@Faults[id].urgency := fault.urgency + 1",
		"fault.urgency := fault.urgency + 1\n@Faults[id] := fault",
	))
	m.action("Repair%N(id: Nat)", m.guards("id in @Faults", "not @Faults[id].fixed"),
		"@Faults[id] := { ...@Faults[id], urgency: 0, fixed: true }", m.maybe("return @Faults[id].reporter"))
	m.action("Archive%N(id: Nat)", m.guards("id in @Faults", "@Faults[id].fixed"), `@Faults := @Faults \ {id}`)
}
