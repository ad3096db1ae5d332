use crate::support::{Empty, empty};
use retake::ui::{FILL, Layout};
use retake::{Dice, prelude::*};

#[test]
fn rows_columns_grids_and_anchors_divide_the_screen() {
    let page = empty().layout().padding(20.0).gap(10.0);
    let [top, rest] = page.column([40.0, FILL]);
    assert_eq!(
        [top.rect, rest.rect],
        [Rect::new(20.0, 20.0, 600.0, 40.0), Rect::new(20.0, 70.0, 600.0, 390.0)]
    );
    let across = top.row([FILL, 100.0, FILL]).map(|part| (part.rect.x, part.rect.width));
    assert_eq!(across, [(20.0, 240.0), (270.0, 100.0), (380.0, 240.0)]);
    assert_eq!(rest.grid(2, 4).nth(5).unwrap().rect, Rect::new(325.0, 270.0, 295.0, 90.0));
    assert_eq!(
        page.anchor(Align::BottomRight, vec2(50.0, 30.0)).rect,
        Rect::new(570.0, 430.0, 50.0, 30.0)
    );
    assert_eq!(page.grid(0, 3).count(), 0);
}

#[test]
fn a_language_that_is_read_from_the_right_mirrors_it() {
    let (game, _folder) = super::bilingual();
    let mut game = game.test(Empty);
    let first = |game: &View| {
        game.layout().row([100.0, FILL])[0].anchor(Align::Left, Vec2::ONE * 10.0).rect.x
    };
    assert_eq!(first(&game), 0.0);
    game.act(|world| world.set_language("he"));
    assert_eq!(first(&game), 630.0);
}

#[test]
fn parts_stay_inside_their_whole_and_apart_whatever_is_asked() {
    let dice = Dice::new(1);
    let length = || {
        *dice.pick(&[FILL, 0.0, -5.0, f32::NAN, dice.random(0.0..50.0), dice.random(0.0..900.0)])
    };
    for _ in 0..2000 {
        let whole = Rect::new(9.0, -9.0, dice.random(0.0..300.0), dice.random(0.0..300.0));
        let page = Layout::from(whole).padding(dice.random(0.0..40.0)).gap(dice.random(0.0..30.0));
        let lengths = [length(), length(), length()];
        let anchored = vec![page.anchor(Align::Bottom, vec2(length(), length()))];
        for parts in [
            page.row(lengths).into(),
            page.column(lengths).into(),
            page.grid(4, 3).collect(),
            anchored,
        ] {
            for (index, Layout { rect, .. }) in parts.iter().enumerate() {
                let room = whole.grown(0.01);
                assert!(rect.width >= 0.0 && rect.height >= 0.0, "{rect:?}");
                assert!(
                    room.contains(rect.top_left()) && room.contains(rect.bottom_right()),
                    "{rect:?}"
                );
                assert!(
                    parts[..index].iter().all(|other| !other.rect.grown(-0.01).overlaps(*rect))
                );
            }
        }
    }
}
