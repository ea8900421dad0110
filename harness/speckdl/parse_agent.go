package speckdl

// signalPrefix starts the name of the hidden action of an await transition.
const signalPrefix = "__signal_"

// stage is a label for one value of a state variable.
type stage struct {
	variable token
	value    *node
}

// awaited is an "on" line whose stages are still labels.
type awaited struct {
	signal, outcome string
	from, to        token
}

// agent reads the transitions of an agent block. The rest of it is tooling.
func (p *parser) agent() {
	p.take()
	p.skipUntil("{")
	stages := map[string]stage{}
	var lines []awaited
	p.sift(func() bool {
		if !p.peek().is("stages", "await") || p.peekAt(1).kind != tokenName || !p.peekAt(2).is("{") {
			if p.peek().first && p.peek().is("stages", "await") {
				p.unexpected(`"` + p.peek().text + ` Name {"`)
			}
			return false
		}
		if keyword, subject := p.take(), p.take(); keyword.is("stages") {
			p.stages(subject, stages)
		} else {
			lines = append(lines, p.await(subject)...)
		}
		return true
	})
	for _, line := range lines {
		for _, label := range []token{line.from, line.to} {
			if found, ok := stages[label.text]; !ok || found.variable.text != stages[line.from.text].variable.text {
				fail(label.pos, "expected a stage that the stages block numbers, found %s", label)
			}
		}
		from := stages[line.from.text]
		p.speck.transitions = append(p.speck.transitions, transition{
			name:     signalPrefix + line.signal + "_" + line.outcome,
			variable: from.variable, from: from.value, to: stages[line.to.text].value, pos: line.to.pos,
		})
	}
}

// sift goes through a block in braces and skips whatever read does not take.
func (p *parser) sift(read func() bool) {
	defer p.within(p.layout)()
	open := p.expect("{")
	for !p.peek().is("}") && p.peek().kind != tokenEnd {
		if p.peek().is("{") {
			p.sift(p.refuseStep)
		} else if !read() {
			p.skip()
		}
	}
	p.close(open)
}

// refuseStep guards a block that is skipped, since a step that is dropped could make a false property true.
func (p *parser) refuseStep() bool {
	if t := p.peek(); t.is("await") && p.peekAt(2).is("{") || t.is("on") && p.peekAt(2).is("->") {
		fail(t.pos, "expected %s outside this block, which is skipped", t)
	}
	return false
}

func (p *parser) stages(variable token, stages map[string]stage) {
	open := p.take()
	for !p.peek().closes() {
		label := p.name("the name of a stage")
		if _, known := stages[label.text]; known {
			fail(label.pos, "expected a new name, but there is a stage %s already", label.text)
		}
		p.expect("=")
		if !p.peek().is("-") && p.peek().kind != tokenNumber {
			p.missing("the number of the stage")
		}
		stages[label.text] = stage{variable, p.unary()}
		p.accept(",", ";")
	}
	p.close(open)
}

func (p *parser) await(from token) []awaited {
	var lines []awaited
	signal := ""
	p.sift(func() bool {
		t := p.peek()
		startsEntry := t.first || p.last.is("{", ";", ",")
		switch {
		case t.is("signal") && startsEntry:
			p.take()
			signal = p.hyphenated("the name of the signal")
		case t.is("on") && (startsEntry || p.peekAt(2).is("->")):
			p.take()
			line := awaited{signal: signal, from: from, outcome: p.hyphenated("an outcome")}
			p.skipUntil("->")
			p.expect("->")
			line.to = p.name("the name of a stage")
			lines = append(lines, line)
		default:
			return false
		}
		return true
	})
	for i := range lines {
		if lines[i].signal == "" {
			lines[i].signal = signal
		}
		if signal == "" {
			lines[i].signal = from.text
		}
	}
	return lines
}
