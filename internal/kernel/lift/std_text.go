package lift

import "github.com/lagrangia/lagrangia/internal/kernel/term"

// textFunctions are those of strings and of the formatter.
func textFunctions() map[string][]entry {
	empty := func(c *invocation) value { return c.Text("") }
	within := func(op term.Op) intrinsic {
		return func(c *invocation) value { return c.Within(op, c.self(), c.needle(c.typeOf(1), c.args[1])) }
	}
	appending := func(c *invocation) value { return c.set(c.join(c.self(), c.needle(c.typeOf(1), c.args[1]))) }
	unmodelled := func(c *invocation) value {
		return c.unknown(term.String, "the text that `"+c.function.name+"` gives is not modelled")
	}
	writing := entry{"fn write_str(&mut self, text: &str) -> Result<(), Error>", func(c *invocation) value {
		return c.variantOf(c.resultType(), ok, appending(c))
	}}
	return map[string][]entry{
		"formatter": {
			writing,
			{"fn pad(&mut self, text: &str) -> Result<(), Error> { self.write_str(text) }", nil},
			{"fn _blur(&mut self) -> Result<(), Error>", func(c *invocation) value {
				return c.variantOf(c.resultType(), ok, c.set(c.unknown(term.String, "this formatted text is not modelled")))
			}},
			{"fn debug_struct(&mut self, name: &str) -> DebugStruct { self._blur(); DebugStruct {} }", nil},
			{"fn debug_tuple(&mut self, name: &str) -> DebugTuple { self._blur(); DebugTuple {} }", nil},
		},
		"debugStruct": {{`fn field<V>(&mut self, name: &str, value: &V) -> &mut Self { format!("{:?}", value); self }`, nil}},
		"debugTuple":  {{`fn field<V>(&mut self, value: &V) -> &mut Self { format!("{:?}", value); self }`, nil}},
		"debugBuilder": {
			{"fn finish(&mut self) -> Result<(), Error> { Ok(()) }", nil},
			{"fn finish_non_exhaustive(&mut self) -> Result<(), Error> { Ok(()) }", nil},
		},
		// Which trait's fmt a call by name means depends on the imports, and changes nothing but the text.
		"scalar": {{"fn fmt(&self, f: &mut Formatter) -> Result<(), Error> { f._blur() }", nil}},
		"fmt::": {
			{`fn Display<T>(value: &T, f: &mut Formatter) -> Result<(), Error> { write!(f, "{}", value) }`, nil},
			{`fn Debug<T>(value: &T, f: &mut Formatter) -> Result<(), Error> { write!(f, "{:?}", value) }`, nil},
		},
		"char": {
			{"fn to_digit(self, radix: u32) -> Option<u32> { assert!(2 <= radix && radix <= 36); let n = match self { '0'..='9' => self as u32 - 48, 'a'..='z' => self as u32 - 87, 'A'..='Z' => self as u32 - 55, _ => 36 }; (n < radix).then_some(n) }", nil},
			{"fn is_alphabetic(self) -> bool { if !self.is_ascii() { std::hint::_unspecified(); } self.is_ascii_alphabetic() }", nil},
			{"fn is_alphanumeric(self) -> bool { self.is_alphabetic() || self.is_ascii_digit() }", nil},
			{`fn is_whitespace(self) -> bool {
				matches!(self as u32, 9..=13 | 32 | 0x85 | 0xa0 | 0x1680 | 0x2000..=0x200a | 0x2028 | 0x2029 | 0x202f | 0x205f | 0x3000) }`, nil},
			{"fn is_digit(self, radix: u32) -> bool { self.to_digit(radix).is_some() }", nil},
			{"fn len_utf8(self) -> usize { match self as u32 { 0..0x80 => 1, 0x80..0x800 => 2, 0x800..0x10000 => 3, _ => 4 } }", nil},
		},
		"ascii": {
			{"fn is_ascii(&self) -> bool { (*self as u32) < 128 }", nil},
			{"fn is_ascii_digit(&self) -> bool { matches!(*self as u32, 48..=57) }", nil},
			{"fn is_ascii_uppercase(&self) -> bool { matches!(*self as u32, 65..=90) }", nil},
			{"fn is_ascii_lowercase(&self) -> bool { matches!(*self as u32, 97..=122) }", nil},
			{"fn is_ascii_hexdigit(&self) -> bool { matches!(*self as u32, 48..=57 | 65..=70 | 97..=102) }", nil},
			{"fn is_ascii_whitespace(&self) -> bool { matches!(*self as u32, 9 | 10 | 12 | 13 | 32) }", nil},
			{"fn is_ascii_alphabetic(&self) -> bool { self.is_ascii_uppercase() || self.is_ascii_lowercase() }", nil},
			{"fn is_ascii_alphanumeric(&self) -> bool { self.is_ascii_alphabetic() || self.is_ascii_digit() }", nil},
			{"fn to_ascii_lowercase(&self) -> Self { if self.is_ascii_uppercase() { (*self as u8 + 32) as Self } else { *self } }", nil},
			{"fn to_ascii_uppercase(&self) -> Self { if self.is_ascii_lowercase() { (*self as u8 - 32) as Self } else { *self } }", nil},
		},
		"string": {
			{"fn new() -> String", empty},
			{"fn with_capacity(capacity: usize) -> String { Vec::<u8>::with_capacity(capacity); String::new() }", nil},
			{"fn into_owned(self) -> String", receiverItself},
			{"fn as_str(&self) -> &str", receiverItself},
			{"fn into_boxed_str(self) -> Box<str> { self.into() }", nil},
			{"fn push_str(&mut self, text: &str)", appending},
			{"fn push(&mut self, c: char)", appending},
			{"fn clear(&mut self) { *self = String::new(); }", nil},
			{"fn _add(mut self, text: &str) -> String { self.push_str(text); self }", nil},
			{"fn _add_assign(&mut self, text: &str)", appending},
			writing,
		},
		"str": {
			{"fn to_owned(&self) -> String", receiverItself},
			{"fn len(&self) -> usize", func(c *invocation) value { return c.Bytes(c.self()) }},
			{"fn is_empty(&self) -> bool", func(c *invocation) value { return c.Eq(c.self(), c.Text("")) }},
			{"fn contains<P: Needle<()>>(&self, part: P) -> bool", within(term.OpSubstring)},
			{"fn starts_with<P: Needle<()>>(&self, part: P) -> bool", within(term.OpPrefix)},
			{"fn ends_with<P: Needle<()>>(&self, part: P) -> bool", within(term.OpSuffix)},
			{"fn chars(&self) -> Iter<char>", func(c *invocation) value {
				return c.counted(c.Chars(c.self()), func(*term.Term) value {
					return c.unknown(term.Int, "the characters of a string are not modelled")
				})
			}},
			{"fn as_bytes(&self) -> &[u8]", func(c *invocation) value {
				if text := c.self(); text.Op == term.OpConst && len(text.Value.Text()) <= maxUnrolled {
					list := c.List(term.Int)
					for _, b := range []byte(text.Value.Text()) {
						list = c.Append(list, c.Int(int64(b)))
					}
					return list
				}
				bytes := c.unknown(term.ListSort(term.Int), "the bytes of a string are not modelled")
				c.noteBag(bytes, c.counted(c.Bytes(c.self()), func(*term.Term) value {
					return c.Mod(c.unknown(term.Int, "the bytes of a string are not modelled"), c.Int(256))
				}))
				return bytes
			}},
			{"fn bytes(&self) -> Iter<u8> { self.as_bytes().iter().copied() }", nil},
			{"fn trim(&self) -> &str", unmodelled},
			{"fn trim_start(&self) -> &str", unmodelled},
			{"fn trim_end(&self) -> &str", unmodelled},
			{"fn to_ascii_lowercase(&self) -> String", unmodelled},
			{"fn to_ascii_uppercase(&self) -> String", unmodelled},
			{"fn to_lowercase(&self) -> String", unmodelled},
			{"fn to_uppercase(&self) -> String", unmodelled},
		},
	}
}
