// Generated from settings/declared by settings/generate. Don't edit it.

use super::*;

impl Keys for Zone {
    const KEYS: &[&str] = &[
        "turn",
        "radius_below",
        "slope_above",
        "slope_below",
        "above_ground",
        "below_ground",
        "in_space",
        "grow",
        "ranges",
    ];

    fn read_key(&mut self, key: &str, value: Value, reader: &mut Reader) -> Result<()> {
        match key {
            "turn" => self.rule.turn = value.word()?,
            "radius_below" => self.rule.radius_below = value.unless_off(|value| value.length())?,
            "slope_above" => self.rule.slope_above = value.unless_off(|value| value.number())?,
            "slope_below" => self.rule.slope_below = value.unless_off(|value| value.number())?,
            "above_ground" => self.rule.above_ground = value.unless_off(|value| value.length())?,
            "below_ground" => self.rule.below_ground = value.unless_off(|value| value.length())?,
            "in_space" => self.rule.in_space = value.boolean()?,
            "grow" => self.grow = value.length()?,
            "ranges" => self.ranges = value.list(|value| value.range())?,
            _ => {}
        }
        Ok(())
    }
}

impl WrittenKeys for Zone {
    fn write_keys(&self, table: &mut Table, writer: &Writer) {
        let default = Self::default();
        if self.rule.turn != default.rule.turn {
            table.set("turn", self.rule.turn.word());
        }
        if self.rule.radius_below != default.rule.radius_below {
            table.set("radius_below", &self.rule.radius_below);
        }
        if self.rule.slope_above != default.rule.slope_above {
            table.set("slope_above", &self.rule.slope_above);
        }
        if self.rule.slope_below != default.rule.slope_below {
            table.set("slope_below", &self.rule.slope_below);
        }
        if self.rule.above_ground != default.rule.above_ground {
            table.set("above_ground", &self.rule.above_ground);
        }
        if self.rule.below_ground != default.rule.below_ground {
            table.set("below_ground", &self.rule.below_ground);
        }
        if self.rule.in_space != default.rule.in_space {
            table.set("in_space", &self.rule.in_space);
        }
        if self.grow != default.grow {
            table.set("grow", &self.grow);
        }
        if self.ranges != default.ranges {
            table.set("ranges", each(&self.ranges, |value| value));
        }
    }
}

impl Keys for ChannelKey {
    const KEYS: &[&str] = &["at", "value"];
    const REQUIRED: &[&str] = &["at", "value"];

    fn read_key(&mut self, key: &str, value: Value, reader: &mut Reader) -> Result<()> {
        match key {
            "at" => self.at = value.station()?,
            "value" => self.value = value.length()?,
            _ => {}
        }
        Ok(())
    }
}

impl WrittenKeys for ChannelKey {
    fn write_keys(&self, table: &mut Table, writer: &Writer) {
        let default = Self::default();
        table.set("at", &self.at);
        table.set("value", &self.value);
    }
}

impl OnlyTable for ChannelKey {}

impl Keys for ZoneFilter {
    const KEYS: &[&str] = &["only", "except"];

    fn read_key(&mut self, key: &str, value: Value, reader: &mut Reader) -> Result<()> {
        match key {
            "only" => self.only = value.names()?,
            "except" => self.except = value.names()?,
            _ => {}
        }
        Ok(())
    }
}

impl WrittenKeys for ZoneFilter {
    fn write_keys(&self, table: &mut Table, writer: &Writer) {
        let default = Self::default();
        if self.only != default.only {
            table.set("only", &self.only);
        }
        if self.except != default.except {
            table.set("except", &self.except);
        }
    }
}

impl OnlyTable for ZoneFilter {}

impl Keys for Clearing {
    const KEYS: &[&str] = &["only", "except", "width", "fuzz", "generated_width", "height", "depth"];

    const CAN_BE_OFF: bool = true;

    fn read_key(&mut self, key: &str, value: Value, reader: &mut Reader) -> Result<()> {
        match key {
            "only" => self.zones.only = value.names()?,
            "except" => self.zones.except = value.names()?,
            "width" => self.width = value.length()?,
            "fuzz" => self.fuzz = value.length()?,
            "generated_width" => self.generated_width = value.length()?,
            "height" => self.height = value.length()?,
            "depth" => self.depth = value.length()?,
            _ => {}
        }
        Ok(())
    }
}

impl WrittenKeys for Clearing {
    fn write_keys(&self, table: &mut Table, writer: &Writer) {
        let default = Self::default();
        self.zones.write_keys(table, writer);
        if self.width != default.width {
            table.set("width", &self.width);
        }
        if self.fuzz != default.fuzz {
            table.set("fuzz", &self.fuzz);
        }
        if self.generated_width != default.generated_width {
            table.set("generated_width", &self.generated_width);
        }
        if self.height != default.height {
            table.set("height", &self.height);
        }
        if self.depth != default.depth {
            table.set("depth", &self.depth);
        }
    }
}

impl OnlyTable for Clearing {}

impl Keys for Drive {
    const KEYS: &[&str] = &["channel", "target", "factor", "plus"];
    const REQUIRED: &[&str] = &["channel"];

    fn read_key(&mut self, key: &str, value: Value, reader: &mut Reader) -> Result<()> {
        match key {
            "channel" => self.channel = value.text().map(str::to_owned)?,
            "target" => self.target = value.word()?,
            "factor" => self.factor = value.number()?,
            "plus" => self.plus = value.length()?,
            _ => {}
        }
        Ok(())
    }
}

impl WrittenKeys for Drive {
    fn write_keys(&self, table: &mut Table, writer: &Writer) {
        let default = Self::default();
        table.set("channel", &self.channel);
        if self.target != default.target {
            table.set("target", self.target.word());
        }
        if self.factor != default.factor {
            table.set("factor", &self.factor);
        }
        if self.plus != default.plus {
            table.set("plus", &self.plus);
        }
    }
}

impl OnlyTable for Drive {}

impl Keys for Ground {
    const KEYS: &[&str] = &[
        "on",
        "mask",
        "above",
        "below",
        "tilt",
        "probe",
        "drape",
        "drape_step",
        "follow_slope",
        "sink",
        "stretch",
        "keep_top",
        "keep_bottom",
    ];

    fn of_format_1() -> Self {
        Self { follow_slope: false, ..Self::default() }
    }

    fn read_key(&mut self, key: &str, value: Value, reader: &mut Reader) -> Result<()> {
        match key {
            "on" => self.rays.on = value.surfaces()?,
            "mask" => self.rays.mask = value.count()?,
            "above" => self.rays.above = value.length()?,
            "below" => self.rays.below = value.length()?,
            "tilt" => self.tilt = value.word()?,
            "probe" => self.probe = value.word()?,
            "drape" => self.drape = value.boolean()?,
            "drape_step" => self.drape_step = value.length()?,
            "follow_slope" => self.follow_slope = value.boolean()?,
            "sink" => self.sink = value.boolean()?,
            "stretch" => self.stretch = value.boolean()?,
            "keep_top" => self.keep_top = value.length()?,
            "keep_bottom" => self.keep_bottom = value.length()?,
            _ => {}
        }
        Ok(())
    }
}

impl WrittenKeys for Ground {
    fn write_keys(&self, table: &mut Table, writer: &Writer) {
        let default = Self::default();
        if self.rays.on != default.rays.on {
            table.set("on", &self.rays.on);
        }
        if self.rays.mask != default.rays.mask {
            table.set("mask", &self.rays.mask);
        }
        if self.rays.above != default.rays.above {
            table.set("above", &self.rays.above);
        }
        if self.rays.below != default.rays.below {
            table.set("below", &self.rays.below);
        }
        if self.tilt != default.tilt {
            table.set("tilt", self.tilt.word());
        }
        if self.probe != default.probe {
            table.set("probe", self.probe.word());
        }
        if self.drape != default.drape {
            table.set("drape", &self.drape);
        }
        if self.drape_step != default.drape_step {
            table.set("drape_step", &self.drape_step);
        }
        if self.follow_slope != default.follow_slope {
            table.set("follow_slope", &self.follow_slope);
        }
        if self.sink != default.sink {
            table.set("sink", &self.sink);
        }
        if self.stretch != default.stretch {
            table.set("stretch", &self.stretch);
        }
        if self.keep_top != default.keep_top {
            table.set("keep_top", &self.keep_top);
        }
        if self.keep_bottom != default.keep_bottom {
            table.set("keep_bottom", &self.keep_bottom);
        }
    }
}

impl OnlyTable for Ground {}

impl Keys for RandomScale {
    const KEYS: &[&str] = &["uniform", "same_ends", "match_previous", "x", "y", "z"];

    fn read_key(&mut self, key: &str, value: Value, reader: &mut Reader) -> Result<()> {
        match key {
            "uniform" => self.uniform = value.interval(Value::number)?,
            "same_ends" => self.same_ends = value.boolean()?,
            "match_previous" => self.match_previous = value.boolean()?,
            "x" => self.x = value.interval(Value::number)?,
            "y" => self.y = value.interval(Value::number)?,
            "z" => self.z = value.interval(Value::number)?,
            _ => {}
        }
        Ok(())
    }
}

impl WrittenKeys for RandomScale {
    fn write_keys(&self, table: &mut Table, writer: &Writer) {
        let default = Self::default();
        if self.uniform != default.uniform {
            table.set("uniform", &self.uniform);
        }
        if self.same_ends != default.same_ends {
            table.set("same_ends", &self.same_ends);
        }
        if self.match_previous != default.match_previous {
            table.set("match_previous", &self.match_previous);
        }
        if self.x != default.x {
            table.set("x", &self.x);
        }
        if self.y != default.y {
            table.set("y", &self.y);
        }
        if self.z != default.z {
            table.set("z", &self.z);
        }
    }
}

impl OnlyTable for RandomScale {}

impl Keys for RandomOffset {
    const KEYS: &[&str] = &["x", "y", "z"];

    fn read_key(&mut self, key: &str, value: Value, reader: &mut Reader) -> Result<()> {
        match key {
            "x" => self.x = value.interval(Value::length)?,
            "y" => self.y = value.interval(Value::length)?,
            "z" => self.z = value.interval(Value::length)?,
            _ => {}
        }
        Ok(())
    }
}

impl WrittenKeys for RandomOffset {
    fn write_keys(&self, table: &mut Table, writer: &Writer) {
        let default = Self::default();
        if self.x != default.x {
            table.set("x", &self.x);
        }
        if self.y != default.y {
            table.set("y", &self.y);
        }
        if self.z != default.z {
            table.set("z", &self.z);
        }
    }
}

impl OnlyTable for RandomOffset {}

impl Keys for RandomRotation {
    const KEYS: &[&str] = &["roll", "pitch", "yaw", "flip_x", "flip_y"];

    fn read_key(&mut self, key: &str, value: Value, reader: &mut Reader) -> Result<()> {
        match key {
            "roll" => self.roll = value.interval(Value::number)?,
            "pitch" => self.pitch = value.interval(Value::number)?,
            "yaw" => self.yaw = value.interval(Value::number)?,
            "flip_x" => self.flip_x = value.boolean()?,
            "flip_y" => self.flip_y = value.boolean()?,
            _ => {}
        }
        Ok(())
    }
}

impl WrittenKeys for RandomRotation {
    fn write_keys(&self, table: &mut Table, writer: &Writer) {
        let default = Self::default();
        if self.roll != default.roll {
            table.set("roll", &self.roll);
        }
        if self.pitch != default.pitch {
            table.set("pitch", &self.pitch);
        }
        if self.yaw != default.yaw {
            table.set("yaw", &self.yaw);
        }
        if self.flip_x != default.flip_x {
            table.set("flip_x", &self.flip_x);
        }
        if self.flip_y != default.flip_y {
            table.set("flip_y", &self.flip_y);
        }
    }
}

impl OnlyTable for RandomRotation {}

impl Keys for Random {
    const KEYS: &[&str] = &["scale", "offset", "rotation"];

    const CAN_BE_OFF: bool = true;

    fn read_key(&mut self, key: &str, value: Value, reader: &mut Reader) -> Result<()> {
        match key {
            "scale" => self.scale.read(value, reader)?,
            "offset" => self.offset.read(value, reader)?,
            "rotation" => self.rotation.read(value, reader)?,
            _ => {}
        }
        Ok(())
    }
}

impl WrittenKeys for Random {
    fn write_keys(&self, table: &mut Table, writer: &Writer) {
        let default = Self::default();
        if self.scale != default.scale {
            table.set("scale", self.scale.write(writer));
        }
        if self.offset != default.offset {
            table.set("offset", self.offset.write(writer));
        }
        if self.rotation != default.rotation {
            table.set("rotation", self.rotation.write(writer));
        }
    }
}

impl OnlyTable for Random {}

impl Keys for Link {
    const KEYS: &[&str] = &["between", "socket", "sag", "sag_jitter"];

    fn read_key(&mut self, key: &str, value: Value, reader: &mut Reader) -> Result<()> {
        match key {
            "between" => self.between = value.text_or_off().map(str::to_owned)?,
            "socket" => self.socket = value.lengths()?,
            "sag" => self.sag = value.length()?,
            "sag_jitter" => self.sag_jitter = value.length()?,
            _ => {}
        }
        Ok(())
    }
}

impl WrittenKeys for Link {
    fn write_keys(&self, table: &mut Table, writer: &Writer) {
        let default = Self::default();
        if self.between != default.between {
            table.set("between", &self.between);
        }
        if self.socket != default.socket {
            table.set("socket", &self.socket);
        }
        if self.sag != default.sag {
            table.set("sag", &self.sag);
        }
        if self.sag_jitter != default.sag_jitter {
            table.set("sag_jitter", &self.sag_jitter);
        }
    }
}

impl OnlyTable for Link {}

impl Keys for Piece {
    const KEYS: &[&str] =
        &["mesh", "tag", "filler", "takes_room", "facing", "weight", "length", "offset", "rotation", "scale", "random"];

    fn read_key(&mut self, key: &str, value: Value, reader: &mut Reader) -> Result<()> {
        match key {
            "mesh" => self.mesh = reader.mesh(value)?,
            "tag" => self.tag = value.unless_off(|value| value.tag())?,
            "filler" => self.stretch = value.interval(Value::number)?,
            "takes_room" => self.takes_room = value.boolean()?,
            "facing" => self.facing = value.word()?,
            "weight" => self.weight = value.number()?,
            "length" => self.length = value.unless_off(|value| value.length())?,
            "offset" => self.offset = value.lengths()?,
            "rotation" => self.rotation.read(value, reader)?,
            "scale" => self.scale = value.scale()?,
            "random" => read_optional(&mut self.random, value, reader)?,
            _ => {}
        }
        Ok(())
    }
}

impl WrittenKeys for Piece {
    fn write_keys(&self, table: &mut Table, writer: &Writer) {
        let default = Self::default();
        if self.mesh != default.mesh {
            table.set("mesh", writer.mesh(&self.mesh));
        }
        if self.tag != default.tag {
            table.set("tag", &self.tag);
        }
        table.set("filler", &self.stretch);
        if self.takes_room != default.takes_room {
            table.set("takes_room", &self.takes_room);
        }
        if self.facing != default.facing {
            table.set("facing", self.facing.word());
        }
        if self.weight != default.weight {
            table.set("weight", &self.weight);
        }
        if self.length != default.length {
            table.set("length", &self.length);
        }
        if self.offset != default.offset {
            table.set("offset", &self.offset);
        }
        if self.rotation != default.rotation {
            table.set("rotation", self.rotation.write(writer));
        }
        if self.scale != default.scale {
            table.set("scale", &self.scale);
        }
        if self.random != default.random {
            table.set("random", self.random.as_ref().map(|value| value.write(writer)));
        }
    }
}

impl Keys for MaterialRange {
    const KEYS: &[&str] = &["materials", "only", "except", "ranges", "every"];

    fn read_key(&mut self, key: &str, value: Value, reader: &mut Reader) -> Result<()> {
        match key {
            "materials" => self.materials = value.list(|value| reader.material(value))?,
            "only" => self.zones.only = value.names()?,
            "except" => self.zones.except = value.names()?,
            "ranges" => self.ranges = value.list(|value| value.range())?,
            "every" => self.every = value.count()?,
            _ => {}
        }
        Ok(())
    }
}

impl WrittenKeys for MaterialRange {
    fn write_keys(&self, table: &mut Table, writer: &Writer) {
        let default = Self::default();
        table.set("materials", self.materials.iter().map(|value| writer.material(value)).collect::<Vec<_>>());
        self.zones.write_keys(table, writer);
        if self.ranges != default.ranges {
            table.set("ranges", each(&self.ranges, |value| value));
        }
        if self.every != default.every {
            table.set("every", &self.every);
        }
    }
}

impl OnlyTable for MaterialRange {}

impl Keys for SlotMaterial {
    const KEYS: &[&str] = &["slot", "material", "only", "except", "ranges", "every"];

    fn read_key(&mut self, key: &str, value: Value, reader: &mut Reader) -> Result<()> {
        match key {
            "slot" => self.slot = value.text().map(str::to_owned)?,
            "material" => self.material = reader.material(value)?,
            "only" => self.zones.only = value.names()?,
            "except" => self.zones.except = value.names()?,
            "ranges" => self.ranges = value.list(|value| value.range())?,
            "every" => self.every = value.count()?,
            _ => {}
        }
        Ok(())
    }
}

impl WrittenKeys for SlotMaterial {
    fn write_keys(&self, table: &mut Table, writer: &Writer) {
        let default = Self::default();
        table.set("slot", &self.slot);
        table.set("material", writer.material(&self.material));
        self.zones.write_keys(table, writer);
        if self.ranges != default.ranges {
            table.set("ranges", each(&self.ranges, |value| value));
        }
        if self.every != default.every {
            table.set("every", &self.every);
        }
    }
}

impl OnlyTable for SlotMaterial {}

impl Keys for Layer {
    const KEYS: &[&str] = &[
        "name",
        "id",
        "mesh",
        "only",
        "except",
        "restart",
        "start_padding",
        "end_padding",
        "cleared_by",
        "notes",
        "mode",
        "fit",
        "align",
        "measure",
        "fit_pivot",
        "length",
        "step",
        "step_jitter",
        "spacing",
        "offset",
        "rotation",
        "scale",
        "vertical_align",
        "plumb",
        "use_point_scale",
        "use_point_roll",
        "twist",
        "tolerance",
        "hold_texture",
        "drives",
        "ground",
        "custom_data",
        "hidden",
        "materials",
        "every",
        "cell_size",
        "collision",
        "collider",
        "far",
        "receive_decals",
        "cast_shadows",
        "cull_distance",
        "user_handle",
        "seed",
        "random",
        "start_jitter",
        "max_pieces",
        "sequence",
        "between",
        "socket",
        "sag",
        "sag_jitter",
        "pieces",
        "material_ranges",
        "slot_materials",
        "first",
        "last",
        "corner",
        "enabled",
        "engine",
    ];

    fn read_key(&mut self, key: &str, value: Value, reader: &mut Reader) -> Result<()> {
        match key {
            "name" => self.name = value.text().map(str::to_owned)?,
            "id" => self.id = value.long_id()?,
            "only" => self.sections.zones.only = value.names()?,
            "except" => self.sections.zones.except = value.names()?,
            "restart" => self.sections.restart = value.word()?,
            "start_padding" => self.sections.start_padding = value.length()?,
            "end_padding" => self.sections.end_padding = value.length()?,
            "cleared_by" => self.sections.cleared_by = value.word()?,
            "notes" => self.notes = value.free_text().map(str::to_owned)?,
            "mode" => self.mode = value.word()?,
            "fit" => self.fitting.fit = value.word()?,
            "align" => self.fitting.align = value.word()?,
            "measure" => self.fitting.measure = value.word()?,
            "fit_pivot" => self.fitting.fit_pivot = value.boolean()?,
            "length" => self.fitting.length = value.unless_off(|value| value.length())?,
            "step" => self.fitting.step = value.unless_off(|value| value.length())?,
            "step_jitter" => self.fitting.step_jitter = value.length()?,
            "spacing" => self.spacing = value.length()?,
            "offset" => self.offset = value.lengths()?,
            "rotation" => self.rotation.read(value, reader)?,
            "scale" => self.scale = value.scale()?,
            "vertical_align" => self.vertical_align = value.boolean()?,
            "plumb" => self.plumb = value.boolean()?,
            "use_point_scale" => self.use_point_scale = value.boolean()?,
            "use_point_roll" => self.use_point_roll = value.boolean()?,
            "twist" => self.twist = value.number()?,
            "tolerance" => self.tolerance = value.length()?,
            "hold_texture" => self.hold_texture = value.boolean()?,
            "drives" => self.drives = value.list(|value| Drive::read_new(value, reader))?,
            "ground" => read_switched(&mut self.ground, value, reader)?,
            "custom_data" => self.custom_data = value.list(|value| CustomValue::read_new(value, reader))?,
            "hidden" => self.hidden = value.list(|value| value.range())?,
            "materials" => self.materials = value.list(|value| reader.material(value))?,
            "every" => self.every = value.count()?,
            "cell_size" => self.cell_size = value.unless_off(|value| value.length())?,
            "collision" => self.collision = value.word()?,
            "collider" => self.collider = value.word()?,
            "far" => self.far = value.boolean()?,
            "receive_decals" => self.receive_decals = value.boolean()?,
            "cast_shadows" => self.cast_shadows = value.boolean()?,
            "cull_distance" => self.cull_distance = value.unless_off(|value| value.length())?,
            "user_handle" => self.user_handle = value.long_id()?,
            "seed" => self.seed = value.long_id()?,
            "random" => self.random.read(value, reader)?,
            "start_jitter" => self.fitting.start_jitter = value.length()?,
            "max_pieces" => self.max_pieces = value.count()?,
            "sequence" => self.sequence = value.text().map(str::to_owned)?,
            "between" => self.link.get_or_insert_default().between = value.text_or_off().map(str::to_owned)?,
            "socket" => self.link.get_or_insert_default().socket = value.lengths()?,
            "sag" => self.link.get_or_insert_default().sag = value.length()?,
            "sag_jitter" => self.link.get_or_insert_default().sag_jitter = value.length()?,
            "material_ranges" => self.material_ranges = value.list(|value| MaterialRange::read_new(value, reader))?,
            "slot_materials" => self.slot_materials = value.list(|value| SlotMaterial::read_new(value, reader))?,
            _ => {}
        }
        Ok(())
    }
}

impl WrittenKeys for Layer {
    fn write_keys(&self, table: &mut Table, writer: &Writer) {
        let default = Self::default();
        if self.name != default.name {
            table.set("name", &self.name);
        }
        if self.id != default.id {
            table.set("id", long(&self.id));
        }
        if self.mesh != default.mesh {
            table.set("mesh", writer.mesh(&self.mesh));
        }
        self.sections.zones.write_keys(table, writer);
        if self.sections.restart != default.sections.restart {
            table.set("restart", self.sections.restart.word());
        }
        if self.sections.start_padding != default.sections.start_padding {
            table.set("start_padding", &self.sections.start_padding);
        }
        if self.sections.end_padding != default.sections.end_padding {
            table.set("end_padding", &self.sections.end_padding);
        }
        if self.sections.cleared_by != default.sections.cleared_by {
            table.set("cleared_by", self.sections.cleared_by.word());
        }
        if self.notes != default.notes {
            table.set("notes", &self.notes);
        }
        if self.mode != default.mode {
            table.set("mode", self.mode.word());
        }
        if self.fitting.fit != default.fitting.fit {
            table.set("fit", self.fitting.fit.word());
        }
        if self.fitting.align != default.fitting.align {
            table.set("align", self.fitting.align.word());
        }
        if self.fitting.measure != default.fitting.measure {
            table.set("measure", self.fitting.measure.word());
        }
        if self.fitting.fit_pivot != default.fitting.fit_pivot {
            table.set("fit_pivot", &self.fitting.fit_pivot);
        }
        if self.fitting.length != default.fitting.length {
            table.set("length", &self.fitting.length);
        }
        if self.fitting.step != default.fitting.step {
            table.set("step", &self.fitting.step);
        }
        if self.fitting.step_jitter != default.fitting.step_jitter {
            table.set("step_jitter", &self.fitting.step_jitter);
        }
        if self.spacing != default.spacing {
            table.set("spacing", &self.spacing);
        }
        if self.offset != default.offset {
            table.set("offset", &self.offset);
        }
        if self.rotation != default.rotation {
            table.set("rotation", self.rotation.write(writer));
        }
        if self.scale != default.scale {
            table.set("scale", &self.scale);
        }
        if self.vertical_align != default.vertical_align {
            table.set("vertical_align", &self.vertical_align);
        }
        if self.plumb != default.plumb {
            table.set("plumb", &self.plumb);
        }
        if self.use_point_scale != default.use_point_scale {
            table.set("use_point_scale", &self.use_point_scale);
        }
        if self.use_point_roll != default.use_point_roll {
            table.set("use_point_roll", &self.use_point_roll);
        }
        if self.twist != default.twist {
            table.set("twist", &self.twist);
        }
        if self.tolerance != default.tolerance {
            table.set("tolerance", &self.tolerance);
        }
        if self.hold_texture != default.hold_texture {
            table.set("hold_texture", &self.hold_texture);
        }
        if self.drives != default.drives {
            table.set("drives", each(&self.drives, |value| value.write(writer)));
        }
        if self.ground != default.ground {
            table.set("ground", self.ground.as_ref().map(|table| write_switched(table, writer)));
        }
        if self.custom_data != default.custom_data {
            table.set("custom_data", each(&self.custom_data, |value| value.write(writer)));
        }
        if self.hidden != default.hidden {
            table.set("hidden", each(&self.hidden, |value| value));
        }
        if self.materials != default.materials {
            table.set("materials", self.materials.iter().map(|value| writer.material(value)).collect::<Vec<_>>());
        }
        if self.every != default.every {
            table.set("every", &self.every);
        }
        if self.cell_size != default.cell_size {
            table.set("cell_size", &self.cell_size);
        }
        if self.collision != default.collision {
            table.set("collision", self.collision.word());
        }
        if self.collider != default.collider {
            table.set("collider", self.collider.word());
        }
        if self.far != default.far {
            table.set("far", &self.far);
        }
        if self.receive_decals != default.receive_decals {
            table.set("receive_decals", &self.receive_decals);
        }
        if self.cast_shadows != default.cast_shadows {
            table.set("cast_shadows", &self.cast_shadows);
        }
        if self.cull_distance != default.cull_distance {
            table.set("cull_distance", &self.cull_distance);
        }
        if self.user_handle != default.user_handle {
            table.set("user_handle", long(&self.user_handle));
        }
        if self.seed != default.seed {
            table.set("seed", long(&self.seed));
        }
        if self.random != default.random {
            table.set("random", self.random.write(writer));
        }
        if self.fitting.start_jitter != default.fitting.start_jitter {
            table.set("start_jitter", &self.fitting.start_jitter);
        }
        if self.max_pieces != default.max_pieces {
            table.set("max_pieces", &self.max_pieces);
        }
        if self.sequence != default.sequence {
            table.set("sequence", &self.sequence);
        }
        self.link.iter().for_each(|own| own.write_keys(table, writer));
        write_pieces(&self.pieces, table, writer);
        if self.material_ranges != default.material_ranges {
            table.set("material_ranges", each(&self.material_ranges, |value| value.write(writer)));
        }
        if self.slot_materials != default.slot_materials {
            table.set("slot_materials", each(&self.slot_materials, |value| value.write(writer)));
        }
    }
}

impl OnlyTable for Layer {}

impl Keys for ActorRow {
    const KEYS: &[&str] = &[
        "name",
        "id",
        "only",
        "except",
        "restart",
        "start_padding",
        "end_padding",
        "cleared_by",
        "notes",
        "class",
        "step",
        "step_jitter",
        "offset",
        "rotation",
        "scale",
        "scale_multiplier",
        "vertical_align",
        "turn_upright",
        "twist",
        "hidden",
        "drives",
        "ground",
        "start_jitter",
        "seed",
        "max_pieces",
        "fit",
        "random",
        "enabled",
        "engine",
    ];

    fn of_format_1() -> Self {
        Self { turn_upright: false, ..Self::default() }
    }

    fn read_key(&mut self, key: &str, value: Value, reader: &mut Reader) -> Result<()> {
        match key {
            "name" => self.name = value.text().map(str::to_owned)?,
            "id" => self.id = value.long_id()?,
            "only" => self.sections.zones.only = value.names()?,
            "except" => self.sections.zones.except = value.names()?,
            "restart" => self.sections.restart = value.word()?,
            "start_padding" => self.sections.start_padding = value.length()?,
            "end_padding" => self.sections.end_padding = value.length()?,
            "cleared_by" => self.sections.cleared_by = value.word()?,
            "notes" => self.notes = value.free_text().map(str::to_owned)?,
            "class" => self.class = reader.class(value)?,
            "step" => self.step = value.length()?,
            "step_jitter" => self.step_jitter = value.length()?,
            "offset" => self.offset = value.lengths()?,
            "rotation" => self.rotation.read(value, reader)?,
            "scale" => self.scale = value.scale()?,
            "scale_multiplier" => self.scale_multiplier = value.number()?,
            "vertical_align" => self.vertical_align = value.boolean()?,
            "turn_upright" => self.turn_upright = value.boolean()?,
            "twist" => self.twist = value.number()?,
            "hidden" => self.hidden = value.list(|value| value.range())?,
            "drives" => self.drives = value.list(|value| Drive::read_new(value, reader))?,
            "ground" => read_switched(&mut self.ground, value, reader)?,
            "start_jitter" => self.start_jitter = value.length()?,
            "seed" => self.seed = value.long_id()?,
            "max_pieces" => self.max_pieces = value.count()?,
            "fit" => self.fit = value.word()?,
            "random" => self.random.read(value, reader)?,
            _ => {}
        }
        Ok(())
    }
}

impl WrittenKeys for ActorRow {
    fn write_keys(&self, table: &mut Table, writer: &Writer) {
        let default = Self::default();
        if self.name != default.name {
            table.set("name", &self.name);
        }
        if self.id != default.id {
            table.set("id", long(&self.id));
        }
        self.sections.zones.write_keys(table, writer);
        if self.sections.restart != default.sections.restart {
            table.set("restart", self.sections.restart.word());
        }
        if self.sections.start_padding != default.sections.start_padding {
            table.set("start_padding", &self.sections.start_padding);
        }
        if self.sections.end_padding != default.sections.end_padding {
            table.set("end_padding", &self.sections.end_padding);
        }
        if self.sections.cleared_by != default.sections.cleared_by {
            table.set("cleared_by", self.sections.cleared_by.word());
        }
        if self.notes != default.notes {
            table.set("notes", &self.notes);
        }
        if self.class != default.class {
            table.set("class", writer.class(&self.class));
        }
        if self.step != default.step {
            table.set("step", &self.step);
        }
        if self.step_jitter != default.step_jitter {
            table.set("step_jitter", &self.step_jitter);
        }
        if self.offset != default.offset {
            table.set("offset", &self.offset);
        }
        if self.rotation != default.rotation {
            table.set("rotation", self.rotation.write(writer));
        }
        if self.scale != default.scale {
            table.set("scale", &self.scale);
        }
        if self.scale_multiplier != default.scale_multiplier {
            table.set("scale_multiplier", &self.scale_multiplier);
        }
        if self.vertical_align != default.vertical_align {
            table.set("vertical_align", &self.vertical_align);
        }
        if self.turn_upright != default.turn_upright {
            table.set("turn_upright", &self.turn_upright);
        }
        if self.twist != default.twist {
            table.set("twist", &self.twist);
        }
        if self.hidden != default.hidden {
            table.set("hidden", each(&self.hidden, |value| value));
        }
        if self.drives != default.drives {
            table.set("drives", each(&self.drives, |value| value.write(writer)));
        }
        if self.ground != default.ground {
            table.set("ground", self.ground.as_ref().map(|table| write_switched(table, writer)));
        }
        if self.start_jitter != default.start_jitter {
            table.set("start_jitter", &self.start_jitter);
        }
        if self.seed != default.seed {
            table.set("seed", long(&self.seed));
        }
        if self.max_pieces != default.max_pieces {
            table.set("max_pieces", &self.max_pieces);
        }
        if self.fit != default.fit {
            table.set("fit", self.fit.word());
        }
        if self.random != default.random {
            table.set("random", self.random.write(writer));
        }
    }
}

impl OnlyTable for ActorRow {}

impl Keys for Override {
    const KEYS: &[&str] = &[
        "hidden",
        "mesh",
        "materials",
        "offset",
        "rotation",
        "scale",
        "layer",
        "row",
        "fill",
        "section",
        "role",
        "ordinal",
    ];

    fn read_key(&mut self, key: &str, value: Value, reader: &mut Reader) -> Result<()> {
        match key {
            "hidden" => self.hidden = value.boolean()?,
            "mesh" => self.mesh = reader.mesh(value)?,
            "offset" => self.offset = value.lengths()?,
            "rotation" => self.rotation.read(value, reader)?,
            "scale" => self.scale = value.scale()?,
            _ => {}
        }
        Ok(())
    }
}

impl WrittenKeys for Override {
    fn write_keys(&self, table: &mut Table, writer: &Writer) {
        let default = Self::default();
        if self.hidden != default.hidden {
            table.set("hidden", &self.hidden);
        }
        if self.mesh != default.mesh {
            table.set("mesh", writer.mesh(&self.mesh));
        }
        if self.materials != default.materials {
            table.set("materials", self.materials.iter().map(|value| writer.material(value)).collect::<Vec<_>>());
        }
        if self.offset != default.offset {
            table.set("offset", &self.offset);
        }
        if self.rotation != default.rotation {
            table.set("rotation", self.rotation.write(writer));
        }
        if self.scale != default.scale {
            table.set("scale", &self.scale);
        }
    }
}

impl OnlyTable for Override {}

impl Keys for LoftGround {
    const KEYS: &[&str] = &[
        "on",
        "mask",
        "above",
        "below",
        "follow_hills",
        "follow_hollows",
        "tolerance",
        "hill_tolerance",
        "road",
        "road_slope",
        "road_width",
        "follow_across",
    ];

    fn read_key(&mut self, key: &str, value: Value, reader: &mut Reader) -> Result<()> {
        match key {
            "on" => self.rays.on = value.surfaces()?,
            "mask" => self.rays.mask = value.count()?,
            "above" => self.rays.above = value.length()?,
            "below" => self.rays.below = value.length()?,
            "follow_hills" => self.follow_hills = value.boolean()?,
            "follow_hollows" => self.follow_hollows = value.boolean()?,
            "tolerance" => self.tolerance = value.length()?,
            "hill_tolerance" => self.hill_tolerance = value.unless_off(|value| value.length())?,
            "road" => self.road = value.boolean()?,
            "road_slope" => self.road_slope = value.number()?,
            "road_width" => self.road_width = value.length()?,
            "follow_across" => self.follow_across = value.boolean()?,
            _ => {}
        }
        Ok(())
    }
}

impl WrittenKeys for LoftGround {
    fn write_keys(&self, table: &mut Table, writer: &Writer) {
        let default = Self::default();
        if self.rays.on != default.rays.on {
            table.set("on", &self.rays.on);
        }
        if self.rays.mask != default.rays.mask {
            table.set("mask", &self.rays.mask);
        }
        if self.rays.above != default.rays.above {
            table.set("above", &self.rays.above);
        }
        if self.rays.below != default.rays.below {
            table.set("below", &self.rays.below);
        }
        if self.follow_hills != default.follow_hills {
            table.set("follow_hills", &self.follow_hills);
        }
        if self.follow_hollows != default.follow_hollows {
            table.set("follow_hollows", &self.follow_hollows);
        }
        if self.tolerance != default.tolerance {
            table.set("tolerance", &self.tolerance);
        }
        if self.hill_tolerance != default.hill_tolerance {
            table.set("hill_tolerance", &self.hill_tolerance);
        }
        if self.road != default.road {
            table.set("road", &self.road);
        }
        if self.road_slope != default.road_slope {
            table.set("road_slope", &self.road_slope);
        }
        if self.road_width != default.road_width {
            table.set("road_width", &self.road_width);
        }
        if self.follow_across != default.follow_across {
            table.set("follow_across", &self.follow_across);
        }
    }
}

impl Keys for Opacity {
    const KEYS: &[&str] = &["channel", "fade", "along", "across"];

    const CAN_BE_OFF: bool = true;

    fn read_key(&mut self, key: &str, value: Value, reader: &mut Reader) -> Result<()> {
        match key {
            "channel" => self.channel = value.text().map(str::to_owned)?,
            "fade" => self.fade = value.length()?,
            "along" => self.along = value.interval(Value::number)?,
            "across" => self.across = value.interval(Value::number)?,
            _ => {}
        }
        Ok(())
    }
}

impl WrittenKeys for Opacity {
    fn write_keys(&self, table: &mut Table, writer: &Writer) {
        let default = Self::default();
        if self.channel != default.channel {
            table.set("channel", &self.channel);
        }
        if self.fade != default.fade {
            table.set("fade", &self.fade);
        }
        if self.along != default.along {
            table.set("along", &self.along);
        }
        if self.across != default.across {
            table.set("across", &self.across);
        }
    }
}

impl OnlyTable for Opacity {}

impl Keys for ProfileGroup {
    const KEYS: &[&str] = &["name", "material", "seat"];

    fn read_key(&mut self, key: &str, value: Value, reader: &mut Reader) -> Result<()> {
        match key {
            "name" => self.name = value.text().map(str::to_owned)?,
            "material" => self.material = reader.material(value)?,
            "seat" => self.seat = value.word()?,
            _ => {}
        }
        Ok(())
    }
}

impl WrittenKeys for ProfileGroup {
    fn write_keys(&self, table: &mut Table, writer: &Writer) {
        let default = Self::default();
        if self.name != default.name {
            table.set("name", &self.name);
        }
        if self.material != default.material {
            table.set("material", writer.material(&self.material));
        }
        if self.seat != default.seat {
            table.set("seat", self.seat.word());
        }
    }
}

impl OnlyTable for ProfileGroup {}

impl Keys for ProfilePoint {
    const KEYS: &[&str] = &["position", "smooth", "v", "group", "edge_group", "drives"];
    const REQUIRED: &[&str] = &["position"];

    fn read_key(&mut self, key: &str, value: Value, reader: &mut Reader) -> Result<()> {
        match key {
            "position" => self.position = value.profile_lengths()?,
            "smooth" => self.smooth = value.boolean()?,
            "v" => self.v = value.unless_off(|value| value.number())?,
            "group" => self.group = value.text().map(str::to_owned)?,
            "edge_group" => self.edge_group = value.unless_off(|value| value.text().map(str::to_owned))?,
            "drives" => self.drives = value.list(|value| Drive::read_new(value, reader))?,
            _ => {}
        }
        Ok(())
    }
}

impl WrittenKeys for ProfilePoint {
    fn write_keys(&self, table: &mut Table, writer: &Writer) {
        let default = Self::default();
        table.set("position", &self.position);
        if self.smooth != default.smooth {
            table.set("smooth", &self.smooth);
        }
        if self.v != default.v {
            table.set("v", &self.v);
        }
        if self.group != default.group {
            table.set("group", &self.group);
        }
        if self.edge_group != default.edge_group {
            table.set("edge_group", &self.edge_group);
        }
        if self.drives != default.drives {
            table.set("drives", each(&self.drives, |value| value.write(writer)));
        }
    }
}

impl Keys for Loft {
    const KEYS: &[&str] = &[
        "name",
        "id",
        "only",
        "except",
        "restart",
        "start_padding",
        "end_padding",
        "cleared_by",
        "notes",
        "material",
        "closed",
        "subdivisions",
        "flip",
        "caps",
        "hidden",
        "ring_mode",
        "tolerance",
        "hold_texture",
        "ring_count",
        "max_angle",
        "min_step",
        "max_step",
        "probe_step",
        "offset",
        "scale",
        "roll",
        "use_point_scale",
        "use_point_roll",
        "vertical_align",
        "drives",
        "ground",
        "u_size",
        "restart_u",
        "snap",
        "snap_limit",
        "v_scale",
        "v_offset",
        "swap_uv",
        "opacity",
        "normals",
        "normal_direction",
        "visible",
        "draw_order",
        "collision",
        "collider",
        "receive_decals",
        "cast_shadows",
        "cull_distance",
        "user_handle",
        "seed",
        "max_rings",
        "groups",
        "profile",
        "material_ranges",
        "slot_materials",
        "enabled",
        "engine",
    ];

    fn read_key(&mut self, key: &str, value: Value, reader: &mut Reader) -> Result<()> {
        match key {
            "name" => self.name = value.text().map(str::to_owned)?,
            "id" => self.id = value.long_id()?,
            "only" => self.sections.zones.only = value.names()?,
            "except" => self.sections.zones.except = value.names()?,
            "restart" => self.sections.restart = value.word()?,
            "start_padding" => self.sections.start_padding = value.length()?,
            "end_padding" => self.sections.end_padding = value.length()?,
            "cleared_by" => self.sections.cleared_by = value.word()?,
            "notes" => self.notes = value.free_text().map(str::to_owned)?,
            "material" => self.material = reader.material(value)?,
            "closed" => self.closed = value.boolean()?,
            "subdivisions" => self.subdivisions = value.unless_off(|value| value.count())?,
            "flip" => self.flip = value.boolean()?,
            "caps" => self.caps = value.boolean()?,
            "hidden" => self.hidden = value.list(|value| value.range())?,
            "ring_mode" => self.rings.mode = value.word()?,
            "tolerance" => self.rings.tolerance = value.length()?,
            "hold_texture" => self.rings.hold_texture = value.boolean()?,
            "ring_count" => self.rings.count = value.count()?,
            "max_angle" => self.rings.max_angle = value.number()?,
            "min_step" => self.rings.min_step = value.length()?,
            "max_step" => self.rings.max_step = value.unless_off(|value| value.length())?,
            "probe_step" => self.rings.probe_step = value.length()?,
            "offset" => self.offset = value.profile_lengths()?,
            "scale" => self.scale = value.profile_scale()?,
            "roll" => self.roll = value.number()?,
            "use_point_scale" => self.use_point_scale = value.boolean()?,
            "use_point_roll" => self.use_point_roll = value.boolean()?,
            "vertical_align" => self.vertical_align = value.boolean()?,
            "drives" => self.drives = value.list(|value| Drive::read_new(value, reader))?,
            "ground" => self.ground.read(value, reader)?,
            "u_size" => self.mapping.u_size = value.length()?,
            "restart_u" => self.mapping.restart_u = value.boolean()?,
            "snap" => self.mapping.snap = value.word()?,
            "snap_limit" => self.mapping.snap_limit = value.unless_off(|value| value.number())?,
            "v_scale" => self.mapping.v_scale = value.number()?,
            "v_offset" => self.mapping.v_offset = value.number()?,
            "swap_uv" => self.mapping.swap_uv = value.boolean()?,
            "opacity" => self.opacity.read(value, reader)?,
            "normals" => self.normals = value.word()?,
            "normal_direction" => self.normal_direction = value.direction()?,
            "visible" => self.visible = value.boolean()?,
            "draw_order" => self.draw_order = value.signed()?,
            "collision" => self.collision = value.word()?,
            "collider" => self.collider = value.word()?,
            "receive_decals" => self.receive_decals = value.boolean()?,
            "cast_shadows" => self.cast_shadows = value.boolean()?,
            "cull_distance" => self.cull_distance = value.unless_off(|value| value.length())?,
            "user_handle" => self.user_handle = value.long_id()?,
            "seed" => self.seed = value.long_id()?,
            "max_rings" => self.max_rings = value.count()?,
            "groups" => self.groups = value.list(|value| ProfileGroup::read_new(value, reader))?,
            "profile" => self.profile = value.list(|value| ProfilePoint::read_new(value, reader))?,
            "material_ranges" => self.material_ranges = value.list(|value| MaterialRange::read_new(value, reader))?,
            "slot_materials" => self.slot_materials = value.list(|value| SlotMaterial::read_new(value, reader))?,
            _ => {}
        }
        Ok(())
    }
}

impl WrittenKeys for Loft {
    fn write_keys(&self, table: &mut Table, writer: &Writer) {
        let default = Self::default();
        if self.name != default.name {
            table.set("name", &self.name);
        }
        if self.id != default.id {
            table.set("id", long(&self.id));
        }
        self.sections.zones.write_keys(table, writer);
        if self.sections.restart != default.sections.restart {
            table.set("restart", self.sections.restart.word());
        }
        if self.sections.start_padding != default.sections.start_padding {
            table.set("start_padding", &self.sections.start_padding);
        }
        if self.sections.end_padding != default.sections.end_padding {
            table.set("end_padding", &self.sections.end_padding);
        }
        if self.sections.cleared_by != default.sections.cleared_by {
            table.set("cleared_by", self.sections.cleared_by.word());
        }
        if self.notes != default.notes {
            table.set("notes", &self.notes);
        }
        if self.material != default.material {
            table.set("material", writer.material(&self.material));
        }
        if self.closed != default.closed {
            table.set("closed", &self.closed);
        }
        if self.subdivisions != default.subdivisions {
            table.set("subdivisions", &self.subdivisions);
        }
        if self.flip != default.flip {
            table.set("flip", &self.flip);
        }
        if self.caps != default.caps {
            table.set("caps", &self.caps);
        }
        if self.hidden != default.hidden {
            table.set("hidden", each(&self.hidden, |value| value));
        }
        if self.rings.mode != default.rings.mode {
            table.set("ring_mode", self.rings.mode.word());
        }
        if self.rings.tolerance != default.rings.tolerance {
            table.set("tolerance", &self.rings.tolerance);
        }
        if self.rings.hold_texture != default.rings.hold_texture {
            table.set("hold_texture", &self.rings.hold_texture);
        }
        if self.rings.count != default.rings.count {
            table.set("ring_count", &self.rings.count);
        }
        if self.rings.max_angle != default.rings.max_angle {
            table.set("max_angle", &self.rings.max_angle);
        }
        if self.rings.min_step != default.rings.min_step {
            table.set("min_step", &self.rings.min_step);
        }
        if self.rings.max_step != default.rings.max_step {
            table.set("max_step", &self.rings.max_step);
        }
        if self.rings.probe_step != default.rings.probe_step {
            table.set("probe_step", &self.rings.probe_step);
        }
        if self.offset != default.offset {
            table.set("offset", &self.offset);
        }
        if self.scale != default.scale {
            table.set("scale", &self.scale);
        }
        if self.roll != default.roll {
            table.set("roll", &self.roll);
        }
        if self.use_point_scale != default.use_point_scale {
            table.set("use_point_scale", &self.use_point_scale);
        }
        if self.use_point_roll != default.use_point_roll {
            table.set("use_point_roll", &self.use_point_roll);
        }
        if self.vertical_align != default.vertical_align {
            table.set("vertical_align", &self.vertical_align);
        }
        if self.drives != default.drives {
            table.set("drives", each(&self.drives, |value| value.write(writer)));
        }
        if self.ground != default.ground {
            table.set("ground", self.ground.write(writer));
        }
        if self.mapping.u_size != default.mapping.u_size {
            table.set("u_size", &self.mapping.u_size);
        }
        if self.mapping.restart_u != default.mapping.restart_u {
            table.set("restart_u", &self.mapping.restart_u);
        }
        if self.mapping.snap != default.mapping.snap {
            table.set("snap", self.mapping.snap.word());
        }
        if self.mapping.snap_limit != default.mapping.snap_limit {
            table.set("snap_limit", &self.mapping.snap_limit);
        }
        if self.mapping.v_scale != default.mapping.v_scale {
            table.set("v_scale", &self.mapping.v_scale);
        }
        if self.mapping.v_offset != default.mapping.v_offset {
            table.set("v_offset", &self.mapping.v_offset);
        }
        if self.mapping.swap_uv != default.mapping.swap_uv {
            table.set("swap_uv", &self.mapping.swap_uv);
        }
        if self.opacity != default.opacity {
            table.set("opacity", self.opacity.write(writer));
        }
        if self.normals != default.normals {
            table.set("normals", self.normals.word());
        }
        if self.normal_direction != default.normal_direction {
            table.set("normal_direction", &self.normal_direction);
        }
        if self.visible != default.visible {
            table.set("visible", &self.visible);
        }
        if self.draw_order != default.draw_order {
            table.set("draw_order", &self.draw_order);
        }
        if self.collision != default.collision {
            table.set("collision", self.collision.word());
        }
        if self.collider != default.collider {
            table.set("collider", self.collider.word());
        }
        if self.receive_decals != default.receive_decals {
            table.set("receive_decals", &self.receive_decals);
        }
        if self.cast_shadows != default.cast_shadows {
            table.set("cast_shadows", &self.cast_shadows);
        }
        if self.cull_distance != default.cull_distance {
            table.set("cull_distance", &self.cull_distance);
        }
        if self.user_handle != default.user_handle {
            table.set("user_handle", long(&self.user_handle));
        }
        if self.seed != default.seed {
            table.set("seed", long(&self.seed));
        }
        if self.max_rings != default.max_rings {
            table.set("max_rings", &self.max_rings);
        }
        if self.groups != default.groups {
            table.set("groups", each(&self.groups, |value| value.write(writer)));
        }
        if self.profile != default.profile {
            table.set("profile", each(&self.profile, |value| value.write(writer)));
        }
        if self.material_ranges != default.material_ranges {
            table.set("material_ranges", each(&self.material_ranges, |value| value.write(writer)));
        }
        if self.slot_materials != default.slot_materials {
            table.set("slot_materials", each(&self.slot_materials, |value| value.write(writer)));
        }
    }
}

impl OnlyTable for Loft {}

impl Keys for SplineSettings {
    const KEYS: &[&str] = &[
        "closed",
        "mode",
        "orientation",
        "blend",
        "distance",
        "distance_scale",
        "seed",
        "transform",
        "priority",
        "name",
        "points",
        "point_type",
        "copy_of",
        "shape",
        "align_end",
        "start_on",
        "end_on",
        "preset",
        "clear",
        "follow_ground",
        "terrain",
        "road",
        "zones",
        "channels",
        "lofts",
        "layers",
        "actors",
        "fills",
        "engine",
        "overrides",
    ];

    fn of_format_1() -> Self {
        Self { blend: Blend::Hermite, ..Self::default() }
    }

    fn read_key(&mut self, key: &str, value: Value, reader: &mut Reader) -> Result<()> {
        match key {
            "closed" => self.closed = value.boolean()?,
            "mode" => self.mode = value.word()?,
            "orientation" => self.orientation = value.word()?,
            "blend" => self.blend = value.word()?,
            "distance" => self.distance = value.word()?,
            "distance_scale" => self.distance_scale = value.scale()?,
            "seed" => self.seed = value.long_id()?,
            "transform" => self.transform = value.transform()?,
            "priority" => self.priority = value.signed()?,
            _ => {}
        }
        Ok(())
    }
}

impl WrittenKeys for SplineSettings {
    fn write_keys(&self, table: &mut Table, writer: &Writer) {
        let default = Self::default();
        if self.closed != default.closed {
            table.set("closed", &self.closed);
        }
        if self.mode != default.mode {
            table.set("mode", self.mode.word());
        }
        if self.orientation != default.orientation {
            table.set("orientation", self.orientation.word());
        }
        if self.blend != default.blend {
            table.set("blend", self.blend.word());
        }
        if self.distance != default.distance {
            table.set("distance", self.distance.word());
        }
        if self.distance_scale != default.distance_scale {
            table.set("distance_scale", &self.distance_scale);
        }
        if self.seed != default.seed {
            table.set("seed", long(&self.seed));
        }
        if self.transform != default.transform {
            table.set("transform", &self.transform);
        }
        if self.priority != default.priority {
            table.set("priority", &self.priority);
        }
    }
}

impl OnlyTable for SplineSettings {}

impl Keys for Lanes {
    const KEYS: &[&str] = &["forward", "backward"];

    fn read_key(&mut self, key: &str, value: Value, reader: &mut Reader) -> Result<()> {
        match key {
            "forward" => self.forward = value.count()?,
            "backward" => self.backward = value.count()?,
            _ => {}
        }
        Ok(())
    }
}

impl WrittenKeys for Lanes {
    fn write_keys(&self, table: &mut Table, writer: &Writer) {
        let default = Self::default();
        if self.forward != default.forward {
            table.set("forward", &self.forward);
        }
        if self.backward != default.backward {
            table.set("backward", &self.backward);
        }
    }
}

impl OnlyTable for Lanes {}

impl Keys for Road {
    const KEYS: &[&str] = &[
        "left",
        "right",
        "left_drives",
        "right_drives",
        "lanes",
        "join",
        "join_height",
        "kerb_radius",
        "material",
        "approach",
    ];

    fn read_key(&mut self, key: &str, value: Value, reader: &mut Reader) -> Result<()> {
        match key {
            "left" => self.left = value.unless_off(|value| value.length())?,
            "right" => self.right = value.unless_off(|value| value.length())?,
            "left_drives" => self.left_drives = value.list(|value| Drive::read_new(value, reader))?,
            "right_drives" => self.right_drives = value.list(|value| Drive::read_new(value, reader))?,
            "lanes" => self.lanes.read(value, reader)?,
            "join" => self.join = value.boolean()?,
            "join_height" => self.join_height = value.length()?,
            "kerb_radius" => self.kerb_radius = value.length()?,
            "material" => self.material = reader.material(value)?,
            "approach" => self.approach = value.length()?,
            _ => {}
        }
        Ok(())
    }
}

impl WrittenKeys for Road {
    fn write_keys(&self, table: &mut Table, writer: &Writer) {
        let default = Self::default();
        if self.left != default.left {
            table.set("left", &self.left);
        }
        if self.right != default.right {
            table.set("right", &self.right);
        }
        if self.left_drives != default.left_drives {
            table.set("left_drives", each(&self.left_drives, |value| value.write(writer)));
        }
        if self.right_drives != default.right_drives {
            table.set("right_drives", each(&self.right_drives, |value| value.write(writer)));
        }
        if self.lanes != default.lanes {
            table.set("lanes", self.lanes.write(writer));
        }
        if self.join != default.join {
            table.set("join", &self.join);
        }
        if self.join_height != default.join_height {
            table.set("join_height", &self.join_height);
        }
        if self.kerb_radius != default.kerb_radius {
            table.set("kerb_radius", &self.kerb_radius);
        }
        if self.material != default.material {
            table.set("material", writer.material(&self.material));
        }
        if self.approach != default.approach {
            table.set("approach", &self.approach);
        }
    }
}

impl OnlyTable for Road {}

impl Keys for Socket {
    const KEYS: &[&str] = &["position"];
    const REQUIRED: &[&str] = &["position"];

    fn read_key(&mut self, key: &str, value: Value, reader: &mut Reader) -> Result<()> {
        match key {
            "position" => self.position = value.lengths()?,
            _ => {}
        }
        Ok(())
    }
}

impl WrittenKeys for Socket {
    fn write_keys(&self, table: &mut Table, writer: &Writer) {
        let default = Self::default();
        table.set("position", &self.position);
    }
}

impl Keys for Junction {
    const KEYS: &[&str] = &["near", "enabled", "kerb_radius", "material", "mesh", "sockets"];
    const REQUIRED: &[&str] = &["near"];

    fn read_key(&mut self, key: &str, value: Value, reader: &mut Reader) -> Result<()> {
        match key {
            "near" => self.near = value.lengths()?,
            "enabled" => self.enabled = value.boolean()?,
            "kerb_radius" => self.kerb_radius = value.unless_off(|value| value.length())?,
            "material" => self.material = reader.material(value)?,
            "mesh" => self.mesh = reader.mesh(value)?,
            "sockets" => self.sockets = value.list(|value| Socket::read_new(value, reader))?,
            _ => {}
        }
        Ok(())
    }
}

impl WrittenKeys for Junction {
    fn write_keys(&self, table: &mut Table, writer: &Writer) {
        let default = Self::default();
        table.set("near", &self.near);
        if self.enabled != default.enabled {
            table.set("enabled", &self.enabled);
        }
        if self.kerb_radius != default.kerb_radius {
            table.set("kerb_radius", &self.kerb_radius);
        }
        if self.material != default.material {
            table.set("material", writer.material(&self.material));
        }
        if self.mesh != default.mesh {
            table.set("mesh", writer.mesh(&self.mesh));
        }
        if self.sockets != default.sockets {
            table.set("sockets", each(&self.sockets, |value| value.write(writer)));
        }
    }
}

impl OnlyTable for Junction {}

impl Keys for Network {
    const KEYS: &[&str] = &["traffic", "junctions"];

    fn read_key(&mut self, key: &str, value: Value, reader: &mut Reader) -> Result<()> {
        match key {
            "traffic" => self.traffic = value.word()?,
            "junctions" => self.junctions = value.list(|value| Junction::read_new(value, reader))?,
            _ => {}
        }
        Ok(())
    }
}

impl WrittenKeys for Network {
    fn write_keys(&self, table: &mut Table, writer: &Writer) {
        let default = Self::default();
        if self.traffic != default.traffic {
            table.set("traffic", self.traffic.word());
        }
        if self.junctions != default.junctions {
            table.set("junctions", each(&self.junctions, |value| value.write(writer)));
        }
    }
}

impl OnlyTable for Network {}

impl Keys for FollowGround {
    const KEYS: &[&str] = &["max_slope", "smooth", "lift"];

    fn read_key(&mut self, key: &str, value: Value, reader: &mut Reader) -> Result<()> {
        match key {
            "max_slope" => self.max_slope = value.unless_off(|value| value.number())?,
            "smooth" => self.smooth = value.length()?,
            "lift" => self.lift = value.length()?,
            _ => {}
        }
        Ok(())
    }
}

impl WrittenKeys for FollowGround {
    fn write_keys(&self, table: &mut Table, writer: &Writer) {
        let default = Self::default();
        if self.max_slope != default.max_slope {
            table.set("max_slope", &self.max_slope);
        }
        if self.smooth != default.smooth {
            table.set("smooth", &self.smooth);
        }
        if self.lift != default.lift {
            table.set("lift", &self.lift);
        }
    }
}

impl OnlyTable for FollowGround {}

impl Keys for Paint {
    const KEYS: &[&str] = &["name", "width", "fade", "banks"];
    const REQUIRED: &[&str] = &["name"];

    fn read_key(&mut self, key: &str, value: Value, reader: &mut Reader) -> Result<()> {
        match key {
            "name" => self.name = value.text().map(str::to_owned)?,
            "width" => self.width = value.unless_off(|value| value.length())?,
            "fade" => self.fade = value.length()?,
            "banks" => self.banks = value.boolean()?,
            _ => {}
        }
        Ok(())
    }
}

impl WrittenKeys for Paint {
    fn write_keys(&self, table: &mut Table, writer: &Writer) {
        let default = Self::default();
        table.set("name", &self.name);
        if self.width != default.width {
            table.set("width", &self.width);
        }
        if self.fade != default.fade {
            table.set("fade", &self.fade);
        }
        if self.banks != default.banks {
            table.set("banks", &self.banks);
        }
    }
}

impl OnlyTable for Paint {}

impl Keys for Earthworks {
    const KEYS: &[&str] =
        &["only", "except", "width", "sink", "cut_slope", "fill_slope", "falloff", "reach", "mode", "paint", "holes"];

    fn read_key(&mut self, key: &str, value: Value, reader: &mut Reader) -> Result<()> {
        match key {
            "only" => self.zones.only = value.names()?,
            "except" => self.zones.except = value.names()?,
            "width" => self.width = value.unless_off(|value| value.length())?,
            "sink" => self.sink = value.length()?,
            "cut_slope" => self.cut_slope = value.number()?,
            "fill_slope" => self.fill_slope = value.number()?,
            "falloff" => self.falloff = value.unless_off(|value| value.length())?,
            "reach" => self.reach = value.length()?,
            "mode" => self.mode = value.word()?,
            "paint" => self.paint = value.list(|value| Paint::read_new(value, reader))?,
            "holes" => self.holes = value.names()?,
            _ => {}
        }
        Ok(())
    }
}

impl WrittenKeys for Earthworks {
    fn write_keys(&self, table: &mut Table, writer: &Writer) {
        let default = Self::default();
        self.zones.write_keys(table, writer);
        if self.width != default.width {
            table.set("width", &self.width);
        }
        if self.sink != default.sink {
            table.set("sink", &self.sink);
        }
        if self.cut_slope != default.cut_slope {
            table.set("cut_slope", &self.cut_slope);
        }
        if self.fill_slope != default.fill_slope {
            table.set("fill_slope", &self.fill_slope);
        }
        if self.falloff != default.falloff {
            table.set("falloff", &self.falloff);
        }
        if self.reach != default.reach {
            table.set("reach", &self.reach);
        }
        if self.mode != default.mode {
            table.set("mode", self.mode.word());
        }
        if self.paint != default.paint {
            table.set("paint", each(&self.paint, |value| value.write(writer)));
        }
        if self.holes != default.holes {
            table.set("holes", &self.holes);
        }
    }
}

impl OnlyTable for Earthworks {}

impl Keys for Land {
    const KEYS: &[&str] = &["follow_ground", "terrain", "road"];

    fn read_key(&mut self, key: &str, value: Value, reader: &mut Reader) -> Result<()> {
        match key {
            "follow_ground" => read_switched(&mut self.follow_ground, value, reader)?,
            "terrain" => read_switched(&mut self.terrain, value, reader)?,
            "road" => read_switched(&mut self.road, value, reader)?,
            _ => {}
        }
        Ok(())
    }
}

impl WrittenKeys for Land {
    fn write_keys(&self, table: &mut Table, writer: &Writer) {
        let default = Self::default();
        if self.follow_ground != default.follow_ground {
            table.set("follow_ground", self.follow_ground.as_ref().map(|table| write_switched(table, writer)));
        }
        if self.terrain != default.terrain {
            table.set("terrain", self.terrain.as_ref().map(|table| write_switched(table, writer)));
        }
        if self.road != default.road {
            table.set("road", self.road.as_ref().map(|table| write_switched(table, writer)));
        }
    }
}

impl OnlyTable for Land {}

impl Keys for FillGround {
    const KEYS: &[&str] = &["on", "mask", "above", "below", "tilt", "sink"];

    fn read_key(&mut self, key: &str, value: Value, reader: &mut Reader) -> Result<()> {
        match key {
            "on" => self.rays.on = value.surfaces()?,
            "mask" => self.rays.mask = value.count()?,
            "above" => self.rays.above = value.length()?,
            "below" => self.rays.below = value.length()?,
            "tilt" => self.tilt = value.word()?,
            "sink" => self.sink = value.boolean()?,
            _ => {}
        }
        Ok(())
    }
}

impl WrittenKeys for FillGround {
    fn write_keys(&self, table: &mut Table, writer: &Writer) {
        let default = Self::default();
        if self.rays.on != default.rays.on {
            table.set("on", &self.rays.on);
        }
        if self.rays.mask != default.rays.mask {
            table.set("mask", &self.rays.mask);
        }
        if self.rays.above != default.rays.above {
            table.set("above", &self.rays.above);
        }
        if self.rays.below != default.rays.below {
            table.set("below", &self.rays.below);
        }
        if self.tilt != default.tilt {
            table.set("tilt", self.tilt.word());
        }
        if self.sink != default.sink {
            table.set("sink", &self.sink);
        }
    }
}

impl OnlyTable for FillGround {}

impl Keys for Fill {
    const KEYS: &[&str] = &[
        "name",
        "id",
        "kind",
        "mesh",
        "pieces",
        "notes",
        "inset",
        "holes",
        "blocks",
        "angle",
        "step",
        "stagger",
        "spacing",
        "density",
        "edge_fade",
        "slope_below",
        "ground",
        "material",
        "uv_size",
        "thickness",
        "tolerance",
        "offset",
        "rotation",
        "scale",
        "spin",
        "seed",
        "random",
        "materials",
        "custom_data",
        "cell_size",
        "collision",
        "collider",
        "far",
        "receive_decals",
        "cast_shadows",
        "cull_distance",
        "user_handle",
        "enabled",
        "engine",
    ];

    fn read_key(&mut self, key: &str, value: Value, reader: &mut Reader) -> Result<()> {
        match key {
            "name" => self.name = value.text().map(str::to_owned)?,
            "id" => self.id = value.long_id()?,
            "kind" => self.kind = value.word()?,
            "notes" => self.notes = value.free_text().map(str::to_owned)?,
            "inset" => self.inset = value.length()?,
            "holes" => self.holes = value.names()?,
            "blocks" => self.blocks = value.boolean()?,
            "angle" => self.angle = value.number()?,
            "step" => self.step = value.unless_off(|value| value.plan_size())?,
            "stagger" => self.stagger = value.number()?,
            "spacing" => self.spacing = value.unless_off(|value| value.length())?,
            "density" => self.density = value.number()?,
            "edge_fade" => self.edge_fade = value.length()?,
            "slope_below" => self.slope_below = value.unless_off(|value| value.number())?,
            "ground" => read_switched(&mut self.ground, value, reader)?,
            "material" => self.material = reader.material(value)?,
            "uv_size" => self.uv_size = value.plan_size()?,
            "thickness" => self.thickness = value.length()?,
            "tolerance" => self.tolerance = value.length()?,
            "offset" => self.offset = value.lengths()?,
            "rotation" => self.rotation.read(value, reader)?,
            "scale" => self.scale = value.scale()?,
            "spin" => self.spin = value.boolean()?,
            "seed" => self.seed = value.long_id()?,
            "random" => self.random.read(value, reader)?,
            "materials" => self.materials = value.list(|value| reader.material(value))?,
            "custom_data" => self.custom_data = value.list(|value| CustomValue::read_new(value, reader))?,
            "cell_size" => self.cell_size = value.unless_off(|value| value.length())?,
            "collision" => self.collision = value.word()?,
            "collider" => self.collider = value.word()?,
            "far" => self.far = value.boolean()?,
            "receive_decals" => self.receive_decals = value.boolean()?,
            "cast_shadows" => self.cast_shadows = value.boolean()?,
            "cull_distance" => self.cull_distance = value.unless_off(|value| value.length())?,
            "user_handle" => self.user_handle = value.long_id()?,
            _ => {}
        }
        Ok(())
    }
}

impl WrittenKeys for Fill {
    fn write_keys(&self, table: &mut Table, writer: &Writer) {
        let default = Self::default();
        if self.name != default.name {
            table.set("name", &self.name);
        }
        if self.id != default.id {
            table.set("id", long(&self.id));
        }
        if self.kind != default.kind {
            table.set("kind", self.kind.word());
        }
        if self.mesh != default.mesh {
            table.set("mesh", writer.mesh(&self.mesh));
        }
        write_pieces(&self.pieces, table, writer);
        if self.notes != default.notes {
            table.set("notes", &self.notes);
        }
        if self.inset != default.inset {
            table.set("inset", &self.inset);
        }
        if self.holes != default.holes {
            table.set("holes", &self.holes);
        }
        if self.blocks != default.blocks {
            table.set("blocks", &self.blocks);
        }
        if self.angle != default.angle {
            table.set("angle", &self.angle);
        }
        if self.step != default.step {
            table.set("step", &self.step);
        }
        if self.stagger != default.stagger {
            table.set("stagger", &self.stagger);
        }
        if self.spacing != default.spacing {
            table.set("spacing", &self.spacing);
        }
        if self.density != default.density {
            table.set("density", &self.density);
        }
        if self.edge_fade != default.edge_fade {
            table.set("edge_fade", &self.edge_fade);
        }
        if self.slope_below != default.slope_below {
            table.set("slope_below", &self.slope_below);
        }
        if self.ground != default.ground {
            table.set("ground", self.ground.as_ref().map(|table| write_switched(table, writer)));
        }
        if self.material != default.material {
            table.set("material", writer.material(&self.material));
        }
        if self.uv_size != default.uv_size {
            table.set("uv_size", &self.uv_size);
        }
        if self.thickness != default.thickness {
            table.set("thickness", &self.thickness);
        }
        if self.tolerance != default.tolerance {
            table.set("tolerance", &self.tolerance);
        }
        if self.offset != default.offset {
            table.set("offset", &self.offset);
        }
        if self.rotation != default.rotation {
            table.set("rotation", self.rotation.write(writer));
        }
        if self.scale != default.scale {
            table.set("scale", &self.scale);
        }
        if self.spin != default.spin {
            table.set("spin", &self.spin);
        }
        if self.seed != default.seed {
            table.set("seed", long(&self.seed));
        }
        if self.random != default.random {
            table.set("random", self.random.write(writer));
        }
        if self.materials != default.materials {
            table.set("materials", self.materials.iter().map(|value| writer.material(value)).collect::<Vec<_>>());
        }
        if self.custom_data != default.custom_data {
            table.set("custom_data", each(&self.custom_data, |value| value.write(writer)));
        }
        if self.cell_size != default.cell_size {
            table.set("cell_size", &self.cell_size);
        }
        if self.collision != default.collision {
            table.set("collision", self.collision.word());
        }
        if self.collider != default.collider {
            table.set("collider", self.collider.word());
        }
        if self.far != default.far {
            table.set("far", &self.far);
        }
        if self.receive_decals != default.receive_decals {
            table.set("receive_decals", &self.receive_decals);
        }
        if self.cast_shadows != default.cast_shadows {
            table.set("cast_shadows", &self.cast_shadows);
        }
        if self.cull_distance != default.cull_distance {
            table.set("cull_distance", &self.cull_distance);
        }
        if self.user_handle != default.user_handle {
            table.set("user_handle", long(&self.user_handle));
        }
    }
}

impl OnlyTable for Fill {}
