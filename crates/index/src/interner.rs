/// Numbers values from 1 as they first appear. The caller keeps the values.
///
/// A slot holds half of a hash beside its code, so a probe rarely touches a value and growing never does.
pub struct Interner {
    slots: Vec<u64>,
    count: u32,
}

impl Interner {
    pub fn new() -> Self {
        Self { slots: vec![0; 256], count: 0 }
    }

    /// The code of the value with this hash for which `is_same(code)` holds, or else the next unused code.
    #[inline]
    pub fn intern(&mut self, hash: u32, is_same: impl Fn(u32) -> bool) -> u32 {
        let mask = self.slots.len() - 1;
        let mut at = hash as usize & mask;
        loop {
            let slot = self.slots[at];
            if slot == 0 {
                return self.insert(at, hash);
            }
            if (slot >> 32) as u32 == hash && is_same(slot as u32) {
                return slot as u32;
            }
            at = (at + 1) & mask;
        }
    }

    /// The code in the first slot that this hash probes, if the hashes agree, and else 0.
    #[inline]
    pub fn likely_code(&self, hash: u32) -> u32 {
        let slot = self.slots[hash as usize & (self.slots.len() - 1)];
        std::hint::select_unpredictable((slot >> 32) as u32 == hash, slot as u32, 0)
    }

    #[inline]
    fn insert(&mut self, at: usize, hash: u32) -> u32 {
        self.count += 1;
        self.slots[at] = u64::from(hash) << 32 | u64::from(self.count);
        // A small table is kept sparse, since there a mispredicted probe costs more than the memory.
        let spare = if self.slots.len() < 1 << 15 { 8 } else { 2 };
        if self.count as usize * spare > self.slots.len() {
            self.resize(self.slots.len() * if self.slots.len() < 1 << 21 { 4 } else { 2 });
        }
        self.count
    }

    #[inline(never)]
    fn resize(&mut self, length: usize) {
        for slot in std::mem::replace(&mut self.slots, vec![0; length]) {
            if slot != 0 {
                let mut at = (slot >> 32) as usize & (length - 1);
                while self.slots[at] != 0 {
                    at = (at + 1) & (length - 1);
                }
                self.slots[at] = slot;
            }
        }
    }
}
