//! Every value of every script in a scene, as lines of text.

use duskline::walls::Wall;
use fyrox::{core::reflect::Reflect, scene::Scene};

/// Lines such as `Guard: speed = 1.6`, by which to tell that saved work opens unchanged.
pub fn script_values(scene: &Scene) -> Vec<String> {
    let mut lines = Vec::new();
    for node in scene.graph.linear_iter() {
        for script in node.scripts() {
            let owner = format!("{} {}", node.name(), script.id());
            lines.push(owner.clone());
            list(&format!("{owner} "), script, &mut lines);
            // A wall's points are hidden from the Inspector, and so from reflection.
            for part in script
                .cast::<Wall>()
                .iter()
                .flat_map(|wall| wall.outline.segments())
            {
                lines.push(format!(
                    "{owner} {:?} from {} to {}",
                    part.stretch, part.from, part.to
                ));
            }
        }
    }
    lines
}

fn list(path: &str, value: &dyn Reflect, lines: &mut Vec<String>) {
    value.as_reflect(&mut |value| {
        let before = lines.len();
        // A resource has the fields of whatever it has loaded, which is not the scene's to keep.
        if value.type_name().contains("Resource<") {
            return;
        }
        value.as_array(&mut |items| {
            for index in 0..items.map_or(0, |items| items.reflect_len()) {
                let item = items.and_then(|items| items.reflect_index(index));
                item.inspect(|item| list(&format!("{path}[{index}]"), *item, lines));
            }
        });
        if lines.len() == before {
            value.fields_ref(&mut |fields| {
                for field in fields {
                    list(
                        &format!("{path}.{}", field.name),
                        field.value.field_value_as_reflect(),
                        lines,
                    );
                }
            });
        }
        // A script with no fields has nothing to list but what it works out as it runs.
        if lines.len() == before && !path.ends_with(' ') {
            lines.push(format!("{path} = {value:?}"));
        }
    });
}
