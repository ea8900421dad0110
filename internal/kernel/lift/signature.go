package lift

import (
	"slices"

	"github.com/lagrangia/lagrangia/harness/rust"
)

// resolve reads the signature of a function. Every use of the function comes here first.
func (f *function) resolve(pos rust.Position) {
	if f.scope == nil || f.scope.crate.isLibrary {
		return
	}
	f.resolved.do(pos, f.name, func() {
		if f.impl != nil {
			f.impl.resolve(pos)
			f.signature = f.impl.signature
		}
		f.readSignature()
	})
}

func (f *function) readSignature() {
	n := f.node
	if modifiers := n.Find(rust.FunctionModifiers); modifiers.HasToken("async") || modifiers.HasToken("unsafe") || modifiers.Child(0) != nil {
		decline(n.Position(), "an `async`, `unsafe` or `extern` function")
	}
	f.inherited = len(f.generics)
	f.generics, f.bounds = append(slices.Clip(f.generics), f.scope.crate.genericNames(n)...), slices.Clip(f.bounds)
	r := typeReader{scope: f.scope, sig: &f.signature, impl: f.impl, pos: n.Position()}
	r.readBounds(n)
	if f.inherited > 0 { // a bound may have said what one of the impl's parameters is
		args := make([]*typ, f.inherited)
		for i := range args {
			args[i] = r.contextual(f.generics[i:i+1], r.pos)
		}
		f.self = f.self.with(args)
	}
	r.inParams = true
	for i, param := range f.scope.crate.enabled(n.Field(rust.RoleParameters).Children()) {
		var t *typ
		switch {
		case param.node.Kind() == rust.Parameter:
			t = r.read(param.node.Field(rust.RoleType))
		case param.node.Kind() != rust.SelfParameter || i > 0 || f.self == nil:
			decline(r.at(param.node), "this parameter")
		}
		if i == 0 && f.receiver != noReceiver {
			self := r.contextual([]string{"Self"}, r.pos)
			if f.receiver != byValue {
				self = refTo(self, f.receiver == byMut)
			}
			if t != nil && !sameType(t, self) {
				decline(r.at(param.node), "this type of `self`")
			}
			t = self
		}
		f.params = append(f.params, t)
	}
	r.inParams = false
	f.result = r.read(n.Field(rust.RoleReturnType))
}

// resolve reads the type of a constant.
func (k *constant) resolve(pos rust.Position) *typ {
	k.typed.do(pos, k.name, func() {
		if k.node.Find(rust.MutableSpecifier) != nil {
			decline(k.node.Position(), "`static mut`")
		}
		if k.impl != nil && (k.impl.declares || k.impl.fault != nil) {
			k.impl.resolve(pos)
		}
		r := typeReader{scope: k.scope, sig: k.signature(), impl: k.impl, pos: k.node.Position()}
		k.t = r.read(k.node.Field(rust.RoleType))
	})
	return k.t
}

func (k *constant) signature() *signature {
	if k.impl != nil {
		return &k.impl.signature
	}
	return &signature{}
}

// resolve makes sure that the header of an impl or a trait is understood.
func (b *implBlock) resolve(pos rust.Position) {
	if b.declares {
		b.own.resolve(pos)
	} else if b.fault != nil {
		panic(b.fault)
	}
	// The header was read without looking into the types in it.
	b.headerTypes().resolve(pos)
}

// resolve reads every definition that t mentions.
func (t *typ) resolve(pos rust.Position) {
	t.mentions(func(part *typ) bool {
		if part.def != nil {
			part.def.resolve(pos)
		}
		return false
	})
}
