use std::path::Path;

use proptest::prelude::*;
use splinelay_formats::dagor::blk::{Block, Value};

use crate::{EVERY_KEY, assert_refused, blk, class};

fn values(text: &str) -> Vec<Value> {
    blk(text).unwrap().root.parameters.into_iter().map(|parameter| parameter.value).collect()
}

/// Such as `a=1 b{c=2}`.
pub fn outline(block: &Block) -> String {
    let parameters = block.parameters.iter().map(|parameter| match &parameter.value {
        Value::Integer(number) => format!("{}={number}", parameter.name),
        other => format!("{}={other:?}", parameter.name),
    });
    let blocks = block.blocks.iter().map(|block| format!("{}{{{}}}", block.name, outline(block)));
    parameters.chain(blocks).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_type_is_read() {
    let text = "a:i=-0x10; b:i=0xFFFFFFFF; c:i64=+5000000000; d:r=+1.5e2 /* metres */; e:b=ON; f:b='No'
        g:p2=1,2; h:p3= 1 , .5, -3 ignored; i:p4=1,2,3,4e1,5; j:ip2=1,0x2; k:ip3=1,2,3; l:ip4=1,2,3,-4
        m:c=1,2,3; n:c=1,2,3,4; o:m=[[1,0,0] [0, 1, 0][0,0,1] [7,8,9]]";
    let matrix = Box::new([[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0], [7.0, 8.0, 9.0]]);
    let wanted = [
        Value::Integer(-16),
        Value::Integer(-1),
        Value::Long(5_000_000_000),
        Value::Real(150.0),
        Value::Flag(true),
        Value::Flag(false),
        Value::Reals(vec![1.0, 2.0]),
        Value::Reals(vec![1.0, 0.5, -3.0]),
        Value::Reals(vec![1.0, 2.0, 3.0, 40.0]),
        Value::Integers(vec![1, 2]),
        Value::Integers(vec![1, 2, 3]),
        Value::Integers(vec![1, 2, 3, -4]),
        Value::Color([1, 2, 3, 255]),
        Value::Color([1, 2, 3, 4]),
        Value::Matrix(matrix),
    ];
    assert_eq!(values(text), wanted);
}

#[test]
fn strings_are_bare_quoted_or_tripled() {
    let text = "a:t= dir/* b  // c\r\na:t=\"~\"~n~~\\;}\" a:t='\"'; a:t=;a:t=\"\"\na:t='''\r\n one\r\n'two'\r\n'''";
    assert_eq!(
        values(text),
        ["dir/* b", "\"\n~\\;}", "\"", "", "", " one\n'two'"].map(|text| Value::Text(text.into()))
    );
}

#[test]
fn spacing_comments_and_arrays() {
    let text = "/* a /* nested */ } */ 1a-b.c~ // x\n :\n i /**/\n = /**/ 1\x1a\n'a b' \n {x:i=1}
        y:i[]=[ 1; 2\n 3 // three\n \"4\" ]; y:i[] = [5]\n z:i[]=[]\ninclude{ include:i=1 }";
    assert_eq!(outline(&blk(text).unwrap().root), "1a-b.c~=1 y=1 y=2 y=3 y=4 y=5 a b{x=1} include{include=1}");
}

#[test]
fn every_encoding_reads_the_same() {
    let text = "\u{feff}'č':i=1\r\nb{}\r\n";
    let utf16 = |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
    for bytes in [text.into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), b"'\xc4\x8d':i=1 //\xe9\rb{}".to_vec()]
    {
        assert_eq!(outline(&blk(bytes).unwrap().root), "č=1 b{}");
    }
}

#[test]
fn directives_edit_what_came_before() {
    let cases = [
        (r#""@override:x":i=9"#, "x=9 x=2 a{p=1} a{p=2}"),
        (r#""@override:x[2]":i=9"#, "x=1 x=9 a{p=1} a{p=2}"),
        (r#""@delete:x":i=0"#, "x=2 a{p=1} a{p=2}"),
        (r#""@delete-all:x":t=""; x:b=no"#, "x=Flag(false) a{p=1} a{p=2}"),
        (r#""@override:a[-2]"{ "@override:p":i=7; q:i=8 }"#, "x=1 x=2 a{p=7 q=8} a{p=2}"),
        (r#""@override-last"{ q:i=8 }"#, "x=1 x=2 a{p=1} a{p=2 q=8}"),
        (r#""@clone-last:b"{ q:i=8 }"#, "x=1 x=2 a{p=1} a{p=2} b{p=2 q=8}"),
        (r#""@delete:a[2]"{}"#, "x=1 x=2 a{p=1}"),
        (r#""@delete-last"{} "@delete-last"{}"#, "x=1 x=2"),
        (r#""@delete-all:a"{} "@delete-all:none"{}"#, "x=1 x=2"),
    ];
    for (edit, wanted) in cases {
        assert_eq!(outline(&blk(format!("x:i=1; x:i=2; a{{p:i=1}} a{{p:i=2}} {edit}")).unwrap().root), wanted);
    }
}

#[test]
fn a_broken_file_gives_its_line_and_column_and_what_was_expected() {
    let cases = [
        ("a{\n x:r=1.0f }", "2:6: expected a number, found `1.0f`"),
        ("x:r=1 y:r=2", "1:5: expected a number, found `1 y:r=2`"),
        ("x:r=nan", "1:5: expected a number"),
        ("x:p2=1,1e99", "1:6: expected 2 numbers with commas between"),
        ("x:p3=1 2 3", "1:6: expected 3 numbers with commas between"),
        ("x:c=1,2,256", "1:5: expected 3 or 4 whole numbers from 0 to 255"),
        ("x:i=5000000000", "1:5: expected a whole number of 32 bits"),
        ("'é':b=maybe", "1:7: expected yes, no, on, off, true, false, 1 or 0, found `maybe`"),
        ("x:m=[[1,0,0],[0,1,0],[0,0,1],[0,0,0]]", "1:5: expected [[x,y,z] [x,y,z]"),
        ("x:P2=1,2", "1:3: unknown type; did you mean `p2`?"),
        ("x=1", "1:2: expected `{`, or `:` and a type such as `:r=`, found `=1`"),
        ("x:r=\n1", "1:5: expected a value, found the end of the line"),
        ("x:r 1", "1:5: expected `=`, found `1`"),
        ("pt:p2=1,2\npt:p4=1,2,3,4", "2:1: expected the type `p2`, which `pt` has earlier in this block"),
        ("a{};", "1:4: expected the name of a parameter or a block, found `;`"),
        ("a{}}", "1:4: expected the name of a parameter or a block, found `}`"),
        ("a{}\nb{ c{}", "2:1: expected `}` to end this block"),
        ("x:t=\"a\nb\"", "1:5: expected `\"` to end this text"),
        ("/* /* */", "1:1: expected `*/` to end this comment"),
        ("a{ x:i[]=[1; }", "1:14: expected `]` to end the array, found `}`"),
        ("'@override:x':i=1", "1:1: expected an earlier parameter `x` to edit"),
        ("'@clone-last:x'{}", "1:1: expected an earlier block to edit"),
        ("\0BBF", " is not text, or is UTF-16 without a byte order mark; convert a binary BLK"),
    ];
    for (text, wanted) in cases {
        assert_refused(blk(text), &format!("a.blk:{wanted}"));
    }
}

#[test]
fn files_past_the_limits_are_refused() {
    assert_refused(blk("a{".repeat(100_000)), "a.blk:1:129: blocks are nested more than 64 deep");
    assert_refused(blk(" ".repeat(17 << 20)), "above its limit of 16.0 MiB");
    let doubling = format!("{}x:i=1{}", "a{".repeat(60), "} '@clone-last:b'{}".repeat(60));
    assert_refused(blk(doubling), "more than 500000 entries");
    assert_refused(
        blk("x:i=1\n".repeat(20_000) + &"'@override:x[-1]':i=2\n".repeat(20_000)),
        "more than 500000 entries",
    );
}

#[test]
fn real_files_parse() {
    let Ok(folders) = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/blk").read_dir() else {
        return eprintln!("skipped: ../shared is not there");
    };
    for path in folders.flat_map(|folder| folder.unwrap().path().read_dir().unwrap()).map(|file| file.unwrap().path()) {
        let text = std::fs::read_to_string(&path).unwrap();
        let parsed = blk(&text).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        assert!(!parsed.root.blocks.is_empty() && parsed.ignored_text.is_empty());
        if path.to_string_lossy().contains("groups_") {
            let class = class(&format!("loft{{ matName:t=a; shape{{ {text} }} }}")).unwrap();
            assert_eq!((class.to_preset().style.lofts[0].profile.len(), class.warnings.len()), (4, 0));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: prop::test_runner::RngSeed::Fixed(8),
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_class_is_refused_with_its_place_or_prints_valid_toml(
        at in 0..EVERY_KEY.len(),
        lost in 0..6_usize,
        added in r#"[{};"'~/*:=,\]é 0-9e.-]{0,3}|e38|-1|0"#,
    ) {
        let text = format!("{}{added}{}", &EVERY_KEY[..at], EVERY_KEY.get(at + lost..).unwrap_or_default());
        match class(&text) {
            Ok(class) => prop_assert!(toml::de::DeTable::parse(&class.to_toml()).is_ok()),
            Err(error) => prop_assert!(error.as_bytes()["a.blk:".len()].is_ascii_digit(), "{error}"),
        }
    }
}
