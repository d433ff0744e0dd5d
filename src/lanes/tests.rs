//! Every operation of every backend, against a naive version.

use std::array::from_fn;

use fastrand::Rng;

use super::arithmetic::{Arithmetic, Row, each_bit, first_lanes};
use super::bytes::{Alphabet, EVEN, padded};
use super::{Backend, Kernel};

/// Defines a test whose body runs many times on each backend, with `L` as its vector.
macro_rules! on_every_backend {
    ($(fn $name:ident($random:ident) $body:block)*) => {$(
        #[test]
        fn $name() {
            struct Test;
            impl Kernel for Test {
                type Output = ();

                fn run<L: Arithmetic>(self) {
                    let $random = &mut Rng::with_seed(0);
                    for _ in 0..2000 $body
                }
            }
            for backend in Backend::available() {
                println!("{backend}");
                backend.run(Test);
            }
        }
    )*};
}

/// Often one of the values where carries, signs and counts go wrong.
fn word(random: &mut Rng) -> u64 {
    match random.u8(..8) {
        0 => 0,
        1 => u64::MAX << random.u32(..64),
        2 => 1 << random.u32(..64),
        3 => random.u64(..130),
        4 => u64::from_le_bytes(from_fn(|_| [0, 1, 0x7f, 0x80, 0xff][random.usize(..5)])),
        _ => random.u64(..),
    }
}

fn words(random: &mut Rng) -> [u64; 8] {
    from_fn(|_| word(random))
}

fn bytes<const N: usize>(random: &mut Rng) -> [u8; N] {
    from_fn(|_| random.u8(..))
}

fn each_byte(word: u64, change: impl FnMut(u8) -> u8) -> u64 {
    u64::from_le_bytes(word.to_le_bytes().map(change))
}

fn mask(holds: bool) -> u64 {
    if holds { u64::MAX } else { 0 }
}

fn bits(count: usize, holds: impl Fn(usize) -> bool) -> u64 {
    (0..count).map(|bit| u64::from(holds(bit)) << bit).sum()
}

#[track_caller]
fn assert_lanes<L: Arithmetic>(vector: L, expected: impl Fn(usize) -> u64) {
    assert_eq!(vector.to_array(), from_fn(|lane| if lane < L::COUNT { expected(lane) } else { 0 }));
}

on_every_backend! {
    fn a_store_gives_back_what_was_loaded_and_no_more(random) {
        let (a, before) = (words(random), words(random));
        let mut after = before;
        L::load(&a[..L::COUNT]).store(&mut after);
        assert_eq!(after, from_fn(|lane| if lane < L::COUNT { a[lane] } else { before[lane] }));
        assert_lanes(L::splat(a[0]), |_| a[0]);
    }

    fn operators_act_on_each_lane(random) {
        let (a, b, shift) = (words(random), words(random), random.u32(..64));
        let (x, y) = (L::load(&a), L::load(&b));
        assert_lanes(!x, |lane| !a[lane]);
        assert_lanes(x & y, |lane| a[lane] & b[lane]);
        assert_lanes(x | y, |lane| a[lane] | b[lane]);
        assert_lanes(x ^ y, |lane| a[lane] ^ b[lane]);
        assert_lanes(x & b[0], |lane| a[lane] & b[0]);
        assert_lanes(x | b[0], |lane| a[lane] | b[0]);
        assert_lanes(x ^ b[0], |lane| a[lane] ^ b[0]);
        assert_lanes(x << shift, |lane| a[lane] << shift);
        assert_lanes(x >> shift, |lane| a[lane] >> shift);
        assert_lanes(x.plus(y), |lane| a[lane].wrapping_add(b[lane]));
        assert_lanes(x.minus(y), |lane| a[lane].wrapping_sub(b[lane]));
    }

    fn a_long_shift_gives_zero_and_a_long_rotation_wraps(random) {
        let (a, counts) = (words(random), words(random));
        let (x, y) = (L::load(&a), L::load(&counts));
        assert_lanes(x.shift_left_by(y), |lane| a[lane].unbounded_shl(counts[lane].min(64) as u32));
        assert_lanes(x.shift_right_by(y), |lane| a[lane].unbounded_shr(counts[lane].min(64) as u32));
        assert_lanes(x.rotate_left_by(y), |lane| a[lane].rotate_left((counts[lane] % 64) as u32));
    }

    fn comparisons_give_masks_and_bits_for_the_right_lanes(random) {
        let [a, b, c] = from_fn(|_| words(random));
        let (x, y) = (L::load(&a), L::load(&b));
        assert_lanes(x.equals(y), |lane| mask(a[lane] == b[lane]));
        assert_lanes(x.where_is(a[0]), |lane| mask(a[lane] == a[0]));
        assert_lanes(x.where_empty(), |lane| mask(a[lane] == 0));
        assert_lanes(x.where_set(), |lane| mask(a[lane] != 0));
        assert_lanes(x.where_set().select(y, L::load(&c)), |lane| if a[lane] != 0 { b[lane] } else { c[lane] });
        assert_eq!(x.zero_lanes(), bits(L::COUNT, |lane| a[lane] == 0));
        assert_eq!(x.set_lanes(), bits(L::COUNT, |lane| a[lane] != 0));
        assert_eq!((x.any(), L::splat(0).any()), (a[..L::COUNT].iter().any(|&word| word != 0), false));
    }

    fn bits_are_counted_and_the_lowest_is_found(random) {
        let a = words(random);
        let (x, lowest) = (L::load(&a), a.map(|word| word.trailing_zeros() as usize));
        assert_lanes(x.count_bits(), |lane| a[lane].count_ones().into());
        assert_lanes(x.lowest(), |lane| bits(64, |bit| bit == lowest[lane]));
        assert_lanes(x.below_lowest(), |lane| bits(64, |bit| bit < lowest[lane]));
        assert_lanes(x.without_lowest(), |lane| a[lane] & bits(64, |bit| bit > lowest[lane]));
    }

    fn byte_operations_act_on_each_byte(random) {
        let a = words(random);
        let (x, sought) = (L::load(&a), a[0].to_le_bytes()[random.usize(..8)]);
        let each = a.map(u64::to_le_bytes).concat();
        assert_lanes(L::load_bytes(&each[..8 * L::COUNT]), |lane| a[lane]);
        assert_eq!(x.zero_bytes(), bits(8 * L::COUNT, |byte| each[byte] == 0));
        assert_lanes(x.transpose_bits(), |lane| bits(64, |bit| a[lane] >> (bit % 8 * 8 + bit / 8) & 1 == 1));
        assert_lanes(x.reverse_bytes(), |lane| a[lane].swap_bytes());
        assert_lanes(x.bytes_equal(sought), |lane| each_byte(a[lane], |byte| mask(byte == sought) as u8));

        let numbers = a.map(|word| each_byte(word, |byte| byte % 64));
        let numbered = |lane: usize| each_byte(numbers[lane], |byte| 1u8.unbounded_shl(byte.into()));
        assert_lanes(L::load(&numbers).numbered_bits(), numbered);

        let small = a.map(|word| each_byte(word, |byte| byte % 32));
        assert_lanes(L::load(&small).sum_bytes(), |lane| small[lane].to_le_bytes().iter().sum::<u8>().into());
    }

    fn planes_have_each_character_where_its_run_ends(random) {
        let character = |random: &mut Rng| if random.bool() { random.u8(..) } else { random.u8(b'1'..b'4') };
        let text: [[u64; 8]; 8] = from_fn(|_| from_fn(|_| u64::from_le_bytes(from_fn(|_| character(random)))));
        for (bit, plane) in L::planes_of_runs(text.map(|words| L::load(&words))).into_iter().enumerate() {
            assert_lanes(plane, |lane| u64::from_le_bytes(from_fn(|word| {
                let (mut filled, mut places) = (0, 0);
                for byte in text[word][lane].to_le_bytes().map(|byte| byte.min(0x7f)) {
                    filled += if byte < b'@' { (byte + 7) % 8 + 1 } else { 1 };
                    places |= (byte >> bit & 1).unbounded_shl(u32::from(filled) - 1);
                }
                places
            })));
        }
    }

    fn kept_lanes_are_stored_in_order(random) {
        let (a, keep, mut stored) = (words(random), random.u64(..=L::ALL), [0; 8]);
        L::load(&a).store_some(keep, &mut stored[..L::COUNT]);
        let kept: Vec<_> = (0..8).filter(|lane| keep >> lane & 1 == 1).map(|lane| a[lane]).collect();
        assert_eq!(stored[..kept.len()], kept);
    }

    fn kept_bytes_of_a_word_are_packed_in_order(random) {
        let (word, keep) = (random.u64(..), random.u8(..));
        let kept: Vec<_> = (0..8).filter(|byte| keep >> byte & 1 == 1).map(|byte| word.to_le_bytes()[byte]).collect();
        assert_eq!(L::pack_word(word, keep).to_le_bytes()[..kept.len()], kept);
    }

    fn the_bits_of_many_sets_are_counted_together(random) {
        let sets: [_; 17] = from_fn(|_| words(random));
        assert_lanes(L::count_all(sets.map(|set| L::load(&set))), |lane| sets.iter().map(|set| u64::from(set[lane].count_ones())).sum());
    }

    fn each_run_leaves_its_byte_at_its_last_place(random) {
        let values: [_; 8] = from_fn(|_| words(random));
        let planes = L::planes_of_runs(values.map(|word| L::load(&word)));
        for (bit, plane) in planes.into_iter().enumerate() {
            assert_lanes(plane, |lane| u64::from_le_bytes(values.map(|word| {
                let mut place = 0;
                word[lane].to_le_bytes().into_iter().fold(0, |placed, byte| {
                    place += if byte < b'@' { (u32::from(byte) + 7) % 8 + 1 } else { 1 };
                    placed | (byte.min(0x7f) >> bit & 1u8).unbounded_shl(place - 1)
                })
            })));
        }
    }

    fn rows_become_lanes_and_lanes_rows(random) {
        let rows: [_; 11] = from_fn(|_| Row(words(random)));
        let chosen: [_; 8] = from_fn(|_| random.usize(..11));
        let columns = L::load_rows(&rows, &chosen.map(|index| index as u64 | random.u64(..) << 32));
        for (word, column) in columns.into_iter().enumerate() {
            assert_lanes(column, |lane| rows[chosen[lane]].0[word]);
        }
        let mut stored = [Row::default(); 8];
        L::store_rows(columns, &mut stored);
        let expected = from_fn(|lane| if lane < L::COUNT { rows[chosen[lane]].0 } else { [0; 8] });
        assert_eq!(stored.map(|row| row.0), expected);
    }

    fn words_start_after_the_first_seven_separators(random) {
        let text: [u8; 128] = from_fn(|_| if random.u8(..7) == 0 { b'/' } else { random.u8(..) });
        let starts: Vec<_> = (0..=64).filter(|&at| at == 0 || text[at - 1] == b'/').take(8).collect();
        let mut found = Row::default();
        assert_eq!(L::words_after(&text, b'/', &mut found), *starts.get(7).unwrap_or(&65));
        if starts.len() == 8 {
            assert_eq!(found.0.map(u64::to_le_bytes), from_fn(|word| from_fn(|at| text[starts[word] + at])));
        }
    }

    fn find_marks_the_bytes_in_any_range(random) {
        let block = bytes::<64>(random);
        let ranges: [_; 3] = from_fn(|_| random.u8(..128)).map(|first| (first, random.u8(first..128)));
        let inside = |at: usize, (first, last)| (first..=last).contains(&block[at]);
        assert_eq!(L::find(&block, [ranges[0]]), bits(64, |at| inside(at, ranges[0])));
        assert_eq!(L::find(&block, ranges), bits(64, |at| ranges.iter().any(|&range| inside(at, range))));
    }

    fn one_byte_outside_an_alphabet_is_noticed(random) {
        let (alphabet, members) = (Alphabet::new([(9, 10), (b' ', b' '), (b'1', b'3')]), b"\t\n 123");
        let (mut block, byte) = (from_fn(|_| members[random.usize(..6)]), random.u8(..));
        block[random.usize(..64)] = byte;
        assert_eq!(L::outside(&block, &alphabet).any(), !members.contains(&byte));
    }

    fn pack_keeps_the_chosen_bytes_in_order(random) {
        let (block, mut packed) = (bytes::<64>(random), [0; 64]);
        for keep in [EVEN, !EVEN, word(random)] {
            L::pack(&block, keep, &mut packed);
            let kept: Vec<_> = (0..64).filter(|at| keep >> at & 1 == 1).map(|at| block[at]).collect();
            assert_eq!(packed[..kept.len()], kept);
        }
    }

    fn rows_of_six_split_into_columns(random) {
        let (rows, mut columns) = (bytes::<384>(random), [[0; 64]; 6]);
        // A prefetch changes nothing, even far past the end.
        L::prefetch(&rows, random.usize(..));
        L::split_columns(&rows, &mut columns);
        assert_eq!(columns, from_fn(|column| from_fn(|row| rows[6 * row + column])));
    }

    fn set_bits_are_listed_from_the_lowest(random) {
        let (set, count, mut slots) = (word(random), random.usize(..12), [0; 64]);
        let expected: Vec<_> = (0..64).filter(|bit| set >> bit & 1 == 1).collect();
        assert!(each_bit(set).eq(expected.iter().copied()));
        let listed = L::list_bits::<4>(set, 100, &mut slots);
        assert!(slots[..listed].iter().map(|&slot| slot as usize - 100).eq(expected));
        assert_eq!(first_lanes::<L>(count), bits(L::COUNT, |lane| lane < count));
    }
}

#[test]
fn text_is_padded_with_spaces_at_every_tail_length() {
    let text = bytes::<130>(&mut Rng::with_seed(0));
    for at in 0..=text.len() {
        assert_eq!(*padded(&text, at, &mut [0; 64]), from_fn(|place| *text.get(at + place).unwrap_or(&b' ')));
    }
}
