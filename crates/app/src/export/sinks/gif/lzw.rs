//! GIF's compression, made lossy: a string goes on for as long as its next colour is near enough.

const CLEAR: u16 = 256;
const END: u16 = 257;
const CODES: usize = 4096;

/// What the compressor may choose among.
pub(super) trait Choices {
    /// The index for the nth pixel that starts a string.
    fn best(&self, n: usize) -> u8;

    /// How far off another index would be, if that is near enough.
    fn error(&self, n: usize, index: u8) -> Option<u16>;

    /// Told of each pixel's index, in order.
    fn choose(&mut self, n: usize, index: u8);
}

#[derive(Default)]
struct Bits {
    bytes: Vec<u8>,
    waiting: u32,
    count: u32,
}

impl Bits {
    /// Codes are as wide as the largest of the `known` ones needs.
    fn put(&mut self, code: u16, known: usize) {
        self.waiting |= u32::from(code) << self.count;
        self.count += (known - 1).ilog2() + 1;
        while self.count >= 8 {
            self.bytes.push(self.waiting as u8);
            self.waiting >>= 8;
            self.count -= 8;
        }
    }
}

/// A frame's image data: the size of an index in bits, then the codes.
pub(super) fn compress(pixels: usize, choices: &mut impl Choices) -> Vec<u8> {
    let mut bits = Bits { bytes: vec![8], ..Default::default() };
    // For each string, the indices that extend it and the strings that they make.
    let mut longer: Vec<Vec<(u8, u16)>> = vec![Vec::new(); CODES];
    let mut known = usize::from(END) + 1;
    let mut string: Option<u16> = None;
    bits.put(CLEAR, known);
    for n in 0..pixels {
        let ways = string.map_or(&[][..], |string| &longer[usize::from(string)]);
        let near =
            ways.iter().filter_map(|&(index, next)| Some((choices.error(n, index)?, index, next)));
        let (_, index, next) =
            near.min().unwrap_or_else(|| (0, choices.best(n), choices.best(n).into()));
        // A code below `CLEAR` is a single index, which starts a new string.
        if let Some(ended) = string.replace(next).filter(|_| next < CLEAR) {
            bits.put(ended, known);
            if known < CODES {
                longer[usize::from(ended)].push((index, known as u16));
                known += 1;
            } else {
                bits.put(CLEAR, known);
                longer.iter_mut().for_each(Vec::clear);
                known = usize::from(END) + 1;
            }
        }
        choices.choose(n, index);
    }
    if let Some(last) = string {
        bits.put(last, known);
    }
    bits.put(END, (known + 1).min(CODES));
    bits.bytes.push(bits.waiting as u8);
    bits.bytes
}

#[cfg(test)]
mod tests {
    use super::*;
    use halation_games::Chance;

    /// Pixels that may each be off by one.
    struct Rough {
        wanted: Vec<u8>,
        chosen: Vec<u8>,
    }

    impl Choices for Rough {
        fn best(&self, n: usize) -> u8 {
            self.wanted[n]
        }

        fn error(&self, n: usize, index: u8) -> Option<u16> {
            Some(self.wanted[n].abs_diff(index).into()).filter(|&error| error <= 1)
        }

        fn choose(&mut self, _: usize, index: u8) {
            self.chosen.push(index);
        }
    }

    #[test]
    fn another_decoder_gets_back_what_was_chosen() {
        let mut chance = Chance::for_looks(1);
        for width in (1..600).chain([20_000, 65_535]) {
            let spread = [3, 256][width as usize % 2];
            let wanted = (0..width).map(|_| chance.below(spread) as u8).collect();
            let mut rough = Rough { wanted, chosen: Vec::new() };
            let buffer = compress(width.into(), &mut rough).into();
            let mut encoder = gif::Encoder::new(Vec::new(), width, 1, &[0; 768]).unwrap();
            encoder
                .write_lzw_pre_encoded_frame(&gif::Frame {
                    width,
                    height: 1,
                    buffer,
                    ..Default::default()
                })
                .unwrap();
            let file = encoder.into_inner().unwrap();
            assert_eq!(
                gif::Decoder::new(&file[..]).unwrap().read_next_frame().unwrap().unwrap().buffer,
                rough.chosen
            );
        }
    }
}
