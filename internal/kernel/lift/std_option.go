package lift

// unwrapping is the commonest call of all, so it is not left to a match.
func unwrapping(variant int) intrinsic {
	return func(c *invocation) value {
		if c.panicIf(c.Not(c.isVariant(c.selfType(), c.args[0], variant))); c.dead {
			return nil
		}
		return c.partsOf(c.args[0], variant).fields[0]
	}
}

func asking(variant int) intrinsic {
	return func(c *invocation) value { return c.isVariant(c.selfType(), c.args[0], variant) }
}

// optionFunctions are those of Option and Result.
func optionFunctions() map[string][]entry {
	return map[string][]entry{
		"option": {
			{"fn is_some(&self) -> bool", asking(some)},
			{"fn is_none(&self) -> bool", asking(none)},
			{"fn unwrap(self) -> T", unwrapping(some)},
			{"fn expect(self, message: &str) -> T", unwrapping(some)},
			{"fn as_ref(&self) -> Option<&T>", receiverItself},
			{"fn as_deref<U>(&self) -> Option<&U> where T: Derefs<U>", receiverItself},
			{"fn copied<U>(self) -> Option<U> where T: Refers<U>, U: Copy", dereferencing},
			{"fn cloned<U>(self) -> Option<U> where T: Refers<U>, U: Clone", dereferencing},
			{"fn as_mut(&mut self) -> Option<&mut T> { match self { Some(v) => Some(v), None => None } }", nil},
			{"fn unwrap_or(self, other: T) -> T { match self { Some(v) => v, None => other } }", nil},
			{"fn unwrap_or_else(self, f: impl FnOnce() -> T) -> T { match self { Some(v) => v, None => f() } }", nil},
			{"fn unwrap_or_default(self) -> T where T: Default { match self { Some(v) => v, None => T::default() } }", nil},
			{"fn ok_or<E>(self, error: E) -> Result<T, E> { match self { Some(v) => Ok(v), None => Err(error) } }", nil},
			{"fn ok_or_else<E>(self, f: impl FnOnce() -> E) -> Result<T, E> { match self { Some(v) => Ok(v), None => Err(f()) } }", nil},
			{"fn map<U>(self, f: impl FnOnce(T) -> U) -> Option<U> { match self { Some(v) => Some(f(v)), None => None } }", nil},
			{"fn map_or<U>(self, other: U, f: impl FnOnce(T) -> U) -> U { match self { Some(v) => f(v), None => other } }", nil},
			{"fn map_or_else<U>(self, g: impl FnOnce() -> U, f: impl FnOnce(T) -> U) -> U { match self { Some(v) => f(v), None => g() } }", nil},
			{"fn inspect(self, f: impl FnOnce(&T)) -> Self { if let Some(v) = &self { f(v); } self }", nil},
			{"fn and<U>(self, other: Option<U>) -> Option<U> { match self { Some(_) => other, None => None } }", nil},
			{"fn and_then<U>(self, f: impl FnOnce(T) -> Option<U>) -> Option<U> { match self { Some(v) => f(v), None => None } }", nil},
			{"fn or(self, other: Self) -> Self { match self { Some(_) => self, None => other } }", nil},
			{"fn or_else(self, f: impl FnOnce() -> Self) -> Self { match self { Some(_) => self, None => f() } }", nil},
			{"fn xor(self, other: Self) -> Self { if self.is_none() { other } else if other.is_none() { self } else { None } }", nil},
			{"fn filter(self, f: impl FnOnce(&T) -> bool) -> Self { match self { Some(v) => f(&v).then_some(v), None => None } }", nil},
			{"fn is_some_and(self, f: impl FnOnce(T) -> bool) -> bool { match self { Some(v) => f(v), None => false } }", nil},
			{"fn is_none_or(self, f: impl FnOnce(T) -> bool) -> bool { match self { Some(v) => f(v), None => true } }", nil},
			{"fn zip<U>(self, other: Option<U>) -> Option<(T, U)> { Some((self?, other?)) }", nil},
			{"fn flatten<U>(self) -> Option<U> where T: Is<Option<U>> { self? }", nil},
			{"fn transpose<U, E>(self) -> Result<Option<U>, E> where T: Is<Result<U, E>> { match self { Some(v) => Ok(Some(v?)), None => Ok(None) } }", nil},
			{"fn take(&mut self) -> Self { let old = *self; *self = None; old }", nil},
			{"fn take_if(&mut self, f: impl FnOnce(&mut T) -> bool) -> Self { if self.as_mut().is_some_and(f) { self.take() } else { None } }", nil},
			{"fn replace(&mut self, value: T) -> Self { let old = *self; *self = Some(value); old }", nil},
			{"fn insert(&mut self, value: T) -> &mut T { *self = Some(value); self.as_mut().unwrap() }", nil},
			{"fn get_or_insert(&mut self, value: T) -> &mut T { self.get_or_insert_with(|| value) }", nil},
			{"fn get_or_insert_with(&mut self, f: impl FnOnce() -> T) -> &mut T { let value = self.take().unwrap_or_else(f); self.insert(value) }", nil},
			{"fn get_or_insert_default(&mut self) -> &mut T where T: Default { self.get_or_insert_with(T::default) }", nil},
			{"fn _context<C>(self, message: C) -> Result<T, AnyError> { self.ok_or(AnyError {}) }", nil},
			{"fn _with_context<C>(self, f: impl FnOnce() -> C) -> Result<T, AnyError> { self.ok_or_else(|| { f(); AnyError {} }) }", nil},
			{"fn iter(&self) -> Iter<&T> { self.into_iter() }", nil},
			{"fn iter_mut(&mut self) -> Iter<&mut T> { self.as_mut().into_iter() }", nil},
		},
		"result": {
			{"fn is_ok(&self) -> bool", asking(ok)},
			{"fn is_err(&self) -> bool", asking(failed)},
			{"fn unwrap(self) -> T where E: Debug", unwrapping(ok)},
			{"fn expect(self, message: &str) -> T where E: Debug", unwrapping(ok)},
			{"fn _context<C>(self, message: C) -> Result<T, AnyError> { self.ok()._context(message) }", nil},
			{"fn _with_context<C>(self, f: impl FnOnce() -> C) -> Result<T, AnyError> { self.ok()._with_context(f) }", nil},
			{"fn expect_err(self, message: &str) -> E where T: Debug", unwrapping(failed)},
			{"fn as_mut(&mut self) -> Result<&mut T, &mut E> { match self { Ok(v) => Ok(v), Err(e) => Err(e) } }", nil},
			{"fn transpose<U>(self) -> Option<Result<U, E>> where T: Is<Option<U>> { match self { Ok(v) => Some(Ok(v?)), Err(e) => Some(Err(e)) } }", nil},
			{"fn unwrap_err(self) -> E where T: Debug", unwrapping(failed)},
			{"fn as_ref(&self) -> Result<&T, &E>", receiverItself},
			{"fn copied<U>(self) -> Result<U, E> where T: Is<&U>, U: Copy { Ok(*self?) }", nil},
			{"fn cloned<U>(self) -> Result<U, E> where T: Is<&U>, U: Clone { Ok(U::clone(self?)) }", nil},
			{"fn ok(self) -> Option<T> { match self { Ok(v) => Some(v), Err(_) => None } }", nil},
			{"fn err(self) -> Option<E> { match self { Ok(_) => None, Err(e) => Some(e) } }", nil},
			{"fn unwrap_or(self, other: T) -> T { match self { Ok(v) => v, Err(_) => other } }", nil},
			{"fn unwrap_or_else(self, f: impl FnOnce(E) -> T) -> T { match self { Ok(v) => v, Err(e) => f(e) } }", nil},
			{"fn unwrap_or_default(self) -> T where T: Default { self.ok().unwrap_or_default() }", nil},
			{"fn map<U>(self, f: impl FnOnce(T) -> U) -> Result<U, E> { match self { Ok(v) => Ok(f(v)), Err(e) => Err(e) } }", nil},
			{"fn map_err<F>(self, f: impl FnOnce(E) -> F) -> Result<T, F> { match self { Ok(v) => Ok(v), Err(e) => Err(f(e)) } }", nil},
			{"fn map_or<U>(self, other: U, f: impl FnOnce(T) -> U) -> U { match self { Ok(v) => f(v), Err(_) => other } }", nil},
			{"fn map_or_else<U>(self, g: impl FnOnce(E) -> U, f: impl FnOnce(T) -> U) -> U { match self { Ok(v) => f(v), Err(e) => g(e) } }", nil},
			{"fn inspect(self, f: impl FnOnce(&T)) -> Self { if let Ok(v) = &self { f(v); } self }", nil},
			{"fn inspect_err(self, f: impl FnOnce(&E)) -> Self { if let Err(e) = &self { f(e); } self }", nil},
			{"fn and<U>(self, other: Result<U, E>) -> Result<U, E> { match self { Ok(_) => other, Err(e) => Err(e) } }", nil},
			{"fn and_then<U>(self, f: impl FnOnce(T) -> Result<U, E>) -> Result<U, E> { match self { Ok(v) => f(v), Err(e) => Err(e) } }", nil},
			{"fn or<F>(self, other: Result<T, F>) -> Result<T, F> { match self { Ok(v) => Ok(v), Err(_) => other } }", nil},
			{"fn or_else<F>(self, f: impl FnOnce(E) -> Result<T, F>) -> Result<T, F> { match self { Ok(v) => Ok(v), Err(e) => f(e) } }", nil},
			{"fn is_ok_and(self, f: impl FnOnce(T) -> bool) -> bool { self.ok().is_some_and(f) }", nil},
			{"fn is_err_and(self, f: impl FnOnce(E) -> bool) -> bool { self.err().is_some_and(f) }", nil},
		},
	}
}

// dereferencing is copied and cloned, of an optional or an iterator.
func dereferencing(c *invocation) value {
	reference := c.generics[0]
	if c.function.name == "cloned" {
		c.mustBeDerived(reference, "Clone")
	}
	if option, isOption := c.args[0].(*choice); isOption && reference.mut && option.payloads[some] != nil {
		return c.optional(option.tag, as[place](c.executor, option.payloads[some].fields[0]).load(c.executor))
	}
	if reference.mut && c.selfType().is(formIterator) {
		c.decline("copying through mutable references")
	}
	return c.args[0]
}
