//! A path-traced lightmapper: triangles and lights in, lightmaps and probes out.
