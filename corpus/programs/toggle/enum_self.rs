#[derive(Clone, Copy, Default, PartialEq)]
pub enum Toggle {
    #[default]
    Dark,
    Lit,
}

impl Toggle {
    pub fn switch_on(&mut self) -> Option<()> {
        match self {
            Self::Dark => {
                *self = Self::Lit;
                Some(())
            }
            Self::Lit => None,
        }
    }

    pub fn switch_off(&mut self) -> Option<()> {
        (*self == Self::Lit).then(|| *self = Self::Dark)
    }

    pub fn view_lit(&self) -> bool {
        matches!(self, Self::Lit)
    }
}
