package generators

import (
	"fmt"
	"strings"
)

// scalarMechanisms lists the mechanisms over booleans, integers and enums, plainest first.
func scalarMechanisms() []func(*mechanism) {
	return []func(*mechanism){
		flagMechanism, counterMechanism, interlockMechanism, workflowMechanism, poolMechanism,
		offsetMechanism, dialMechanism, gaugeMechanism, keypadMechanism, meterMechanism,
	}
}

func flagMechanism(m *mechanism) {
	m.variable("@On", "Bool", "false")
	m.variable("@Used", "Bool", "false")
	m.invariant("UseIsRecorded", m.oneOf("@On implies @Used", "@Used or not @On"))
	m.milestone = milestone{"@On", 1}
	m.action("Start%N", "require not @On", "@On := true", "@Used := true", m.tally("@Starts", "1"))
	m.action("Stop%N", "require @On", "@On := false", m.maybe("return @Used"))
	m.action("Service%N", m.guards("@Used", "not @On"), "@Used := false")
}

func counterMechanism(m *mechanism) {
	limit := m.number("#limit", 2, 6)
	m.variable("@Count", "Nat", "0")
	m.invariant("CountIsCapped", "@Count <= #limit")
	m.milestone = milestone{"@Count >= #mark", m.number("#mark", 1, min(limit, 3))}
	m.action("Load%N", m.oneOf(
		"require @Count < #limit\n@Count := @Count + 1",
		"@Count := @Count + 1\nrequire @Count <= #limit",
		"if @Count < #limit {\n@Count := @Count + 1\n}",
	), m.oneOf("", "return @Count", "return @Count == #limit"))
	m.action("Unload%N", "require "+m.oneOf("@Count > 0", "@Count != 0", "@Count >= 1"), "@Count := @Count - 1", m.tally("@Unloaded", "1"))
	m.action("Empty%N", "require "+m.oneOf("@Count == #limit", "@Count >= 2"), m.oneOf("@Count := 0", "let held := @Count\n@Count := 0\nreturn held"))
	m.action("Measure%N", "return "+m.oneOf("#limit - @Count", "@Count * 100 / #limit", "@Count % 2 == 0"))
}

func interlockMechanism(m *mechanism) {
	m.variable("@Shielded", "Bool", "false")
	m.variable("@Running", "Bool", "false")
	m.invariant("RunsShielded", "@Running implies @Shielded")
	m.milestone = milestone{"@Shielded", 1}
	m.action("Shield%N", m.maybe("require not @Shielded"), "@Shielded := true")
	m.action("Run%N", m.guards("@Shielded", "not @Running"), "@Running := true", m.tally("@Runs", "1"))
	m.action("Expose%N", "require @Shielded", m.oneOf("require not @Running", "@Running := false"), "@Shielded := false")
	m.action("Halt%N", m.oneOf("require @Running\n@Running := false", "let stopped := @Running\n@Running := false\nreturn stopped"))
}

func workflowMechanism(m *mechanism) {
	stages := strings.Fields(m.oneOf(
		"Cold Warming Ready Working Spent", "Ordered Built Tested Fitted Retired", "Asleep Waking Checking Serving Closing"))
	stages = stages[:m.number("#stages", 3, len(stages))]
	for i := range stages {
		stages[i] = "%N" + stages[i]
	}
	first, second, last := stages[0], stages[1], stages[len(stages)-1]
	m.members = append(m.members, "interface %NStage { "+strings.Join(stages, ", ")+" }")
	m.variable("@Stage", "%NStage", first)
	m.variable("@Approved", "Bool", "false")
	m.invariant("EndsApproved", "@Stage == "+last+" implies @Approved")
	m.milestone = milestone{"@Stage " + m.oneOf("== "+second, "!= "+first), 1}
	var steps strings.Builder
	for i := range len(stages) - 2 {
		fmt.Fprintf(&steps, "if @Stage == %s {\n@Stage := %s\n} else ", stages[i], stages[i+1])
	}
	m.action("Advance%N", "require @Stage != "+last, steps.String()+"{\nrequire @Approved\n@Stage := "+last+"\n}", m.maybe("return @Stage"))
	m.action("Approve%N", m.guards("@Stage "+m.oneOf("== "+second, "!= "+first), "not @Approved"), "@Approved := true")
	m.action("Restart%N", "require @Stage "+m.oneOf("== "+last, "in {"+second+", "+last+"}"),
		"@Stage := "+first, "@Approved := false", m.tally("@Rounds", "1"))
	m.action("Revoke%N", m.guards("@Approved", "@Stage != "+last), "@Approved := false")
}

func poolMechanism(m *mechanism) {
	m.number("#size", 4, 9)
	m.number("#batch", 2, 3)
	m.variable("@Free", "Nat", "#size")
	m.variable("@Busy", "Nat", "0")
	m.invariant("SlotsAddUp", "@Free + @Busy == #size")
	m.milestone = milestone{"@Busy > #batch", 2}
	m.action("Book%N(slots: Nat)", m.guards("slots >= 1", "slots <= #batch"), "require slots <= @Free",
		"@Free := @Free - slots", "@Busy := @Busy + slots", m.maybe("return @Free"))
	m.action("Release%N(slots: Nat)", m.guards("slots > 0", "slots <= @Busy"), "@Busy := @Busy - slots", "@Free := @Free + slots")
	m.action("Reclaim%N", "require "+m.oneOf("@Free == 0", "@Busy > @Free"),
		m.oneOf("@Free := #size\n@Busy := 0", "let half := @Busy / 2\n@Busy := @Busy - half\n@Free := @Free + half\nreturn half"))
}

func offsetMechanism(m *mechanism) {
	step := m.number("#step", 2, 4)
	m.number("#reach", step+1, 3*step)
	m.variable("@Offset", "Int", m.oneOf("0", "-1", "1"))
	m.invariant("OffsetIsSmall", "@Offset >= -#reach and @Offset <= #reach")
	m.milestone = milestone{m.oneOf("@Offset < -1", "@Offset > #step"), 2}
	m.action("Shift%N(change: Int)", m.guards("change >= -#step", "change <= #step"), m.oneOf(
		"@Offset := @Offset + change\n"+m.guards("@Offset >= -#reach", "@Offset <= #reach"),
		"let moved := @Offset + change\nif moved > #reach {\n@Offset := #reach\n} else if moved < -#reach {\n@Offset := -#reach\n} else {\n@Offset := moved\n}",
	), m.maybe("return @Offset"))
	m.action("Settle%N", "require @Offset != 0", m.oneOf("@Offset := 0", "@Offset := @Offset / 2", "let rest := @Offset % 2\n@Offset := @Offset / 2\nreturn rest"))
	m.action("Mirror%N", m.maybe("require @Offset < 0"), "@Offset := -@Offset")
}

func dialMechanism(m *mechanism) {
	m.number("#notches", 3, 8)
	m.variable("@Notch", "Nat", "0")
	m.variable("@Wrapped", "Bool", "false")
	m.invariant("NotchExists", "@Notch < #notches")
	m.milestone = milestone{"@Notch == 2", 2}
	if m.chance(1, 2) {
		m.action("Turn%N(notches: Nat)", "require notches in {1, 2}", "let reached := @Notch + notches",
			"if reached >= #notches {\n@Wrapped := true\n}", "@Notch := reached % #notches", m.maybe("return @Notch"))
	} else {
		m.action("Turn%N", "@Notch := @Notch + 1", "if @Notch == #notches {\n@Notch := 0\n@Wrapped := true\n}")
	}
	m.action("Acknowledge%N", "require @Wrapped", "@Wrapped := false", m.tally("@Laps", "1"), m.maybe("return @Notch"))
	m.action("Rewind%N", m.guards("@Notch > 0", "not @Wrapped"), "@Notch := "+m.oneOf("0", "@Notch - 1"))
}

func gaugeMechanism(m *mechanism) {
	m.number("#scale", 40, 120)
	m.number("#alarm", 5, 19)
	m.variable("@Reading", "Nat", "0")
	m.variable("@Peak", "Nat", "0")
	m.invariant("PeakIsHighest", "@Reading <= @Peak and @Peak <= #scale")
	m.milestone = milestone{m.oneOf("@Peak > #alarm", "@Reading < @Peak"), 2}
	m.action("Sample%N(value: Nat)", "require value <= #scale", "@Reading := "+m.oneOf("value", "(@Reading + value) / 2"),
		m.oneOf("if @Reading > @Peak {\n@Peak := @Reading\n}", "@Peak := max(@Peak, @Reading)"), m.maybe("return @Reading > #alarm"))
	m.action("Rebase%N", "require @Peak > @Reading", m.oneOf("@Peak := @Reading", "let drop := @Peak - @Reading\n@Peak := @Reading\nreturn drop"))
	m.action("Vent%N", "require @Reading > #alarm", "@Reading := "+m.oneOf("0", "@Reading - #alarm"))
}

func keypadMechanism(m *mechanism) {
	m.number("#code", 100, 999)
	m.number("#tries", 2, 4)
	m.variable("@Misses", "Nat", "0")
	m.variable("@Unlocked", "Bool", "false")
	m.invariant("LocksOut", "@Misses <= #tries and (@Unlocked implies @Misses == 0)")
	m.milestone = milestone{"@Unlocked", 1}
	m.action("Unlock%N(code: Nat)", m.guards("not @Unlocked", "@Misses < #tries"),
		"if code == #code {\n@Unlocked := true\n@Misses := 0\n} else {\n@Misses := @Misses + 1\n}", m.oneOf("", "return @Unlocked", "return #tries - @Misses"))
	m.action("Lock%N", "require @Unlocked", "@Unlocked := false")
	m.action("Pardon%N", "require @Misses == #tries", "@Misses := "+m.oneOf("0", "@Misses - 1"), m.tally("@Pardons", "1"))
}

func meterMechanism(m *mechanism) {
	large := m.number("#large", 3, 6)
	price := m.number("#price", large+1, 2*large)
	m.number("#most", price+large, 3*price)
	m.variable("@Fuel", "Nat", "0")
	m.invariant("FuelFits", "@Fuel <= #most")
	m.milestone = milestone{"@Fuel >= #price", 2}
	m.action("Fuel%N(litres: Nat)", "require "+m.oneOf("litres in {1, #large}", "litres == 2 or litres == #large"), m.oneOf(
		"require @Fuel + litres <= #most\n@Fuel := @Fuel + litres",
		"@Fuel := @Fuel + litres\nrequire @Fuel <= #most",
		"@Fuel := min(@Fuel + litres, #most)",
	))
	m.action("Fire%N", "require @Fuel >= #price", "@Fuel := @Fuel - #price", m.tally("@Burnt", "#price"), m.oneOf("", "return @Fuel", "return @Fuel / #price"))
	m.action("Siphon%N", "let spare := @Fuel % #price", "require spare > 0", "@Fuel := @Fuel - spare", "return spare")
}
