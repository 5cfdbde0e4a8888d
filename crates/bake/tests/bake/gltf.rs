//! Reading and writing glTF.

use std::{fs, path::PathBuf};

use duskline_bake::{
    Falloff, LightKind, Mesh, Packing, Settings, Texture, bake, fingerprint, gltf,
};
use glam::{Vec3, vec3};
use serde_json::{Value, json};
use tempfile::TempDir;

/// A textured quad used by two nodes, and a spot light, with its buffer and image beside it.
fn sample() -> (TempDir, Value) {
    let (folder, quad) = (tempfile::tempdir().unwrap(), Mesh::quad());
    let parts: [&[u8]; 3] = [
        bytemuck::cast_slice(&quad.positions),
        bytemuck::cast_slice(&quad.uvs),
        bytemuck::cast_slice(&quad.triangles),
    ];
    fs::write(folder.path().join("données 1.bin"), parts.concat()).unwrap();
    image::RgbImage::from_pixel(2, 2, image::Rgb([255, 0, 0]))
        .save(folder.path().join("red paint.png"))
        .unwrap();
    let json = json!({
        "asset": { "version": "2.0" },
        "extensionsUsed": ["KHR_lights_punctual", "KHR_materials_emissive_strength"],
        "extensions": { "KHR_lights_punctual": { "lights": [{ "type": "spot", "spot": {}, "intensity": 5, "range": 9 }] } },
        "scenes": [{ "nodes": [0] }],
        "nodes": [
            { "name": "Pièce n° 1", "mesh": 0, "translation": [0, 1, 0], "children": [1, 2] },
            { "mesh": 0, "translation": [3, 0, 0] },
            { "name": "Lamp", "translation": [0, 2, 0], "extensions": { "KHR_lights_punctual": { "light": 0 } } },
        ],
        "meshes": [{ "name": "Tile", "primitives": [{ "attributes": { "POSITION": 0, "TEXCOORD_0": 1 }, "indices": 2, "material": 0 }] }],
        "materials": [{
            "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } },
            "emissiveFactor": [1, 0.5, 0],
            "extensions": { "KHR_materials_emissive_strength": { "emissiveStrength": 4 } },
        }],
        "textures": [{ "source": 0 }],
        "images": [{ "uri": "red%20paint.png" }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4, "min": [-0.5, 0, -0.5], "max": [0.5, 0, 0.5] },
            { "bufferView": 0, "byteOffset": 48, "componentType": 5126, "type": "VEC2", "count": 4 },
            { "bufferView": 0, "byteOffset": 80, "componentType": 5125, "type": "SCALAR", "count": 6 },
        ],
        "bufferViews": [{ "buffer": 0, "byteLength": 104 }],
        "buffers": [{ "uri": "données 1.bin", "byteLength": 104 }],
    });
    (folder, json)
}

fn save(folder: &TempDir, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.path().join(name);
    fs::write(&path, contents).unwrap();
    path
}

#[test]
fn nodes_materials_and_lights_come_through() {
    let (folder, json) = sample();
    let import = gltf::load(save(&folder, "a.gltf", json.to_string())).unwrap();
    let [first, second] = &import.scene.instances[..] else {
        panic!()
    };
    assert_eq!([&first.name, &second.name], ["Pièce n° 1", "Tile"]);
    assert!(std::sync::Arc::ptr_eq(&first.mesh, &second.mesh));
    assert_eq!(second.transform.w_axis.truncate(), vec3(3.0, 1.0, 0.0));
    assert_eq!(first.material.emission, vec3(4.0, 2.0, 0.0));
    assert_eq!(
        first.material.albedo_texture.as_deref(),
        Texture::from_srgba8(2, 2, [255, 0, 0, 255].repeat(4)).as_ref()
    );
    let LightKind::Spot {
        position,
        direction,
        falloff,
        ..
    } = import.scene.lights[0].kind
    else {
        panic!()
    };
    assert_eq!(
        (position, direction, falloff),
        (
            Vec3::Y * 3.0,
            Vec3::NEG_Z,
            Falloff::InverseSquare { range: 9.0 }
        )
    );
    assert_eq!(
        (import.nodes[2].parent, import.nodes[2].light),
        (Some(0), Some(0))
    );
}

#[test]
fn a_bom_crlf_and_capitals_change_nothing() {
    let (folder, json) = sample();
    let print = |path| fingerprint(&gltf::load(path).unwrap().scene, &Settings::default());
    let windows = format!("\u{feff}{json:#}\n").replace('\n', "\r\n");
    assert_eq!(
        print(save(&folder, "a.gltf", json.to_string())),
        print(save(&folder, "Ma Scène.GLTF", windows))
    );
}

#[test]
fn broken_files_are_named() {
    let breaks: [fn(&mut Value); 9] = [
        |j| *j = json!("words"),
        |j| j["buffers"][0]["uri"] = json!("gone.bin"),
        |j| j["images"][0]["uri"] = json!("données 1.bin"),
        |j| j["bufferViews"][0]["byteLength"] = json!(4000),
        |j| j["accessors"][0]["count"] = json!(4_000_000_000u32),
        |j| j["accessors"][0]["count"] = json!(2),
        |j| j["accessors"][2]["componentType"] = json!(5126),
        |j| j["nodes"][1]["children"] = json!([0]),
        |j| j["images"][0] = json!({}),
    ];
    for spoil in breaks {
        let (folder, mut json) = sample();
        spoil(&mut json);
        let message = gltf::load(save(&folder, "bad.gltf", json.to_string()))
            .unwrap_err()
            .to_string();
        assert!(message.contains("bad.gltf"), "{message}");
    }
}

#[test]
fn the_unwrapped_copy_stands_alone_and_takes_the_same_light() {
    let (folder, json) = sample();
    let path = save(&folder, "a.gltf", json.to_string());
    let mut import = gltf::load(&path).unwrap();
    import.scene.sky = Vec3::ONE;
    let settings = Settings {
        page_size: 32,
        packing: Packing::OnePage,
        probes: false,
        ..Settings::default()
    };
    let baked = bake(&import.scene, &settings).unwrap();

    let elsewhere = tempfile::tempdir().unwrap();
    let mut copy = gltf::load(save(
        &elsewhere,
        "a.glb",
        gltf::with_lightmap_uvs(&path, &import, &baked).unwrap(),
    ))
    .unwrap();
    assert_eq!(copy.scene.lights, import.scene.lights);
    assert_eq!(
        copy.scene.instances[1].material.albedo_texture,
        import.scene.instances[1].material.albedo_texture
    );
    copy.scene.sky = Vec3::ONE;
    let again = bake(
        &copy.scene,
        &Settings {
            packing: Packing::Given,
            ..settings
        },
    )
    .unwrap();
    assert!(again.pages == baked.pages);
}
