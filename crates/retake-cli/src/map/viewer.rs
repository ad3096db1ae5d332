//! A window onto a map. It is an ordinary game.

use retake::map::Shape;
use retake::prelude::*;

const PAN_SPEED: f32 = 700.0;
/// What the zoom is multiplied by for a notch of the wheel.
const ZOOM_STEP: f32 = 1.25;
const MOST_ZOOM: f32 = 32.0;
/// Zooming out stops when a cell is this many pixels of the screen.
const SMALLEST_CELL: f32 = 2.0;
const BAR_HEIGHT: f32 = 26.0;
const WALL: Color = Color::hex(0xff4060).faded(0.5);
const ONE_WAY: Color = Color::hex(0xffc040).faded(0.5);
const OBJECT: Color = Color::hex(0x60e0ff);
const SHADE: Color = Color::hex(0x101218).faded(0.85);

#[derive(Clone, Debug)]
struct Viewer {
    map: Map,
    shows_walls: bool,
    shows_objects: bool,
    last_pointer: Vec2,
}

pub fn show(map: Map, title: &str) -> retake::Result {
    let viewer = Viewer { map, shows_walls: false, shows_objects: false, last_pointer: Vec2::ZERO };
    Game::new(title)
        .size(1120, 700)
        .pixel_art()
        .background(Color::hex(0x2a2d36))
        .args(&[])
        .run(viewer)
}

impl Viewer {
    fn fit(&self, world: &mut World) {
        let (bounds, room) = (self.map.bounds(), world.screen().grown(-BAR_HEIGHT - 8.0).size());
        let zoom = (room.x / bounds.width).min(room.y / bounds.height);
        self.zoom_to(if zoom > 1.0 { zoom.floor() } else { zoom }, Vec2::ZERO, world);
        world.camera_mut().teleport(bounds.center());
    }

    /// Keeps what is under `anchor`, a point of the screen, where it is.
    fn zoom_to(&self, zoom: f32, anchor: Vec2, world: &mut World) {
        let (camera, cell) = (world.camera_mut(), self.map.cell_size());
        let before = camera.to_world(anchor);
        camera.zoom = zoom.clamp((SMALLEST_CELL / cell.x.min(cell.y)).min(1.0), MOST_ZOOM);
        camera.position += before - camera.to_world(anchor);
    }

    fn draw_walls(&self, canvas: &mut Canvas, visible: Rect) {
        let color = |wall| if wall == Wall::OneWay { ONE_WAY } else { WALL };
        for (outline, wall) in self.map.walls_in(visible) {
            canvas.polygon(&outline, color(wall));
        }
    }

    fn draw_objects(&self, canvas: &mut Canvas, world: &View) {
        let (camera, style) = (world.camera(), TextStyle::new(12.0).align(Align::Center));
        for object in self.map.objects() {
            if !object.bounds().grown(1.0).overlaps(camera.visible_area()) {
                continue;
            }
            let points: Vec<_> = object.points().iter().map(|&at| camera.to_screen(at)).collect();
            match object.shape() {
                _ if object.bounds().size() == Vec2::ZERO => {
                    canvas.circle(camera.to_screen(object.position()), 4.0, OBJECT);
                }
                Shape::Polyline => canvas.polyline(&points, 2.0, OBJECT),
                _ => canvas.polygon(&points, OBJECT.outline(2.0)),
            }
            let label = match (object.name(), object.class()) {
                (only, "") | ("", only) => only.into(),
                (name, class) => format!("{name} ({class})"),
            };
            if !label.is_empty() {
                let top = camera.to_screen(vec2(object.position().x, object.bounds().y));
                let plate =
                    Rect::centered(top - vec2(0.0, 13.0), style.measure(&label) + vec2(8.0, 0.0));
                canvas.rounded_rect(plate, 3.0, SHADE);
                canvas.text(label, plate.center(), &style);
            }
        }
    }

    fn draw_bar(&self, canvas: &mut Canvas, world: &View) {
        let (screen, camera) = (canvas.screen(), world.camera());
        let bar = Rect::new(0.0, screen.bottom() - BAR_HEIGHT, screen.width, BAR_HEIGHT);
        let (style, middle) = (TextStyle::new(14.0), bar.center().y);
        let point = camera.to_world(world.input().pointer());
        let Cell { x, y, .. } = self.map.cell_at(point);
        let place = format!(
            "cell ({x}, {y})     pixel ({:.0}, {:.0})     {:.0}%",
            point.x.floor(),
            point.y.floor(),
            100.0 * camera.zoom
        );
        let keys = "Drag: pan     Wheel: zoom     F: fit     1: 100%     W: walls     O: objects     Esc: quit";
        canvas.rect(bar, SHADE);
        canvas.text(keys, vec2(10.0, middle), &style.clone().align(Align::Left));
        canvas.text(place, vec2(bar.right() - 10.0, middle), &style.align(Align::Right));
    }
}

impl Scene for Viewer {
    fn create(&mut self, world: &mut World) {
        world.set_map(self.map.clone());
        world.camera_mut().bounds = None;
        self.fit(world);
    }

    fn update(&mut self, world: &mut World) {
        let (input, zoom, middle) = (world.input(), world.camera().zoom, world.screen().center());
        let (pointer, wheel) = (input.pointer(), input.wheel().y);
        let mut pan = input.direction(Directions::ARROWS) * PAN_SPEED * world.dt();
        if [Mouse::Left, Mouse::Middle].into_iter().any(|it| input.held(it) && !input.pressed(it)) {
            pan += self.last_pointer - pointer;
        }
        let closer = input.repeated(Key::Equal) || input.repeated(Key::NumpadAdd);
        let further = input.repeated(Key::Minus) || input.repeated(Key::NumpadSubtract);
        let notches = f32::from(closer) - f32::from(further) - wheel;
        self.last_pointer = pointer;
        self.shows_walls ^= input.pressed(Key::W);
        self.shows_objects ^= input.pressed(Key::O);

        if input.pressed(Key::Escape) {
            world.quit();
        } else if input.pressed(Key::F) {
            self.fit(world);
        } else if input.pressed(Key::Digit1) {
            self.zoom_to(1.0, middle, world);
        } else if notches != 0.0 {
            let anchor = if wheel == 0.0 { middle } else { pointer };
            self.zoom_to(zoom * math::pow(ZOOM_STEP, notches), anchor, world);
        }
        world.camera_mut().position += pan / zoom;
    }

    fn draw(&self, canvas: &mut Canvas, world: &View) {
        if self.shows_walls {
            canvas.in_world(|canvas| self.draw_walls(canvas, world.camera().visible_area()));
        }
        if self.shows_objects {
            self.draw_objects(canvas, world);
        }
        self.draw_bar(canvas, world);
    }
}
