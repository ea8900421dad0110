#[derive(Debug, Clone)] pub struct Generated0Machine {}  impl Generated0Machine { pub fn new() -> Self { Self {} }  pub fn unload_boiler(&mut self) -> Result<(), &'static str> { Ok(()) } } 
