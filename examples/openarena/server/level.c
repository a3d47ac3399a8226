#include "server/level.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine.h"

typedef camdirector_vec3 Vec3;

// A map file (IBSP, version 46) is a header and 17 tables. These are the rows that are used here.
typedef struct {
  char name[64];
  uint32_t surface_flags, contents;
} Material;
typedef struct {
  float normal[3], distance;
} Plane;
typedef struct {
  float bounds[6];
  uint32_t first_face, face_count, first_block, block_count;
} Model;
typedef struct {
  uint32_t first_side, side_count, material;
} Block;  // convex: what is behind the planes of all its sides
typedef struct {
  uint32_t plane, material;
} Side;
typedef struct {
  float position[3], unused[8];
} Vertex;
typedef struct {
  uint32_t material, unused_a, kind, first_vertex, vertex_count, first_index, index_count;
  uint32_t unused_b[17], columns, rows;
} Face;

enum { kMaterials = 1, kPlanes = 2, kModels = 7, kBlocks = 8, kSides = 9, kVertices = 10 };
enum { kIndices = 11, kFaces = 13, kTableCount = 17 };
enum { kFaceFlat = 1, kFaceCurved = 2, kFaceMesh = 3 };
enum { kContentsLiquid = 0x38, kContentsFog = 0x40, kContentsSeeThrough = 0x20000000 };
enum { kSurfaceSky = 0x4, kSurfaceNotDrawn = 0x80, kSurfaceHasHoles = 0x10000 };
enum { kCurveSteps = 4, kMostCorners = 128 };

typedef struct {
  char magic[4];
  uint32_t version;
  struct {
    uint32_t start, bytes;
  } tables[kTableCount];
} Header;

typedef struct {
  const char* file;
  size_t file_bytes;
  Header header;
  Vec3* corners;           // three for each triangle
  uint8_t* stops;          // a CAMDIRECTOR_BLOCKS_ value for each triangle
  size_t count, capacity;  // of corners
  uint8_t next_stops;      // for the triangles that are being added
  bool failed;
} Builder;

// A row that the file does not have reads as zeros, and fails the level.
static void ReadRow(Builder* builder, int table, size_t index, void* row, size_t size) {
  const size_t start = builder->header.tables[table].start;
  const size_t bytes = builder->header.tables[table].bytes;
  if (start + bytes > builder->file_bytes || index >= bytes / size) {
    builder->failed = true;
    memset(row, 0, size);
  } else {
    memcpy(row, builder->file + start + index * size, size);
  }
}

static Vec3 ToVec3(const float v[3]) { return (Vec3){v[0], v[1], v[2]}; }
static double Dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static Vec3 Cross(Vec3 a, Vec3 b) {
  return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
static Vec3 AddScaled(Vec3 a, Vec3 b, double scale) {
  return (Vec3){a.x + b.x * scale, a.y + b.y * scale, a.z + b.z * scale};
}
static Vec3 Mix(Vec3 a, Vec3 b, double share) { return AddScaled(a, AddScaled(b, a, -1), share); }

static void AddTriangle(Builder* builder, Vec3 a, Vec3 b, Vec3 c) {
  const Vec3 normal = Cross(AddScaled(b, a, -1), AddScaled(c, a, -1));
  if (!(Dot(normal, normal) > 1e-4)) return;  // It has no area.
  if (builder->count == builder->capacity) {
    const size_t capacity = 2 * builder->capacity + 3;
    Vec3* const corners = realloc(builder->corners, capacity * sizeof *corners);
    if (corners) builder->corners = corners;
    uint8_t* const stops = realloc(builder->stops, capacity / 3);
    if (stops) builder->stops = stops;
    if (!corners || !stops) {
      builder->failed = true;
      return;
    }
    builder->capacity = capacity;
  }
  builder->stops[builder->count / 3] = builder->next_stops;
  builder->corners[builder->count++] = a;
  builder->corners[builder->count++] = b;
  builder->corners[builder->count++] = c;
}

typedef struct {
  Vec3 corners[kMostCorners];
  int count;
} Polygon;

// A square in the plane that is larger than any map.
static Polygon CoverPlane(Plane plane) {
  const double reach = 1e6;
  const Vec3 normal = ToVec3(plane.normal);
  const Vec3 across = Cross(normal, fabs(normal.z) < 0.7 ? (Vec3){0, 0, 1} : (Vec3){1, 0, 0});
  const Vec3 along = Cross(normal, across);
  const Vec3 middle = AddScaled((Vec3){0, 0, 0}, normal, plane.distance);
  return (Polygon){{AddScaled(middle, across, reach), AddScaled(middle, along, reach),
                    AddScaled(middle, across, -reach), AddScaled(middle, along, -reach)},
                   4};
}

static void KeepBehind(Polygon* polygon, Plane plane) {
  const Polygon whole = *polygon;
  polygon->count = 0;
  for (int i = 0; i < whole.count && polygon->count + 2 <= kMostCorners; ++i) {
    const Vec3 from = whole.corners[i], to = whole.corners[(i + 1) % whole.count];
    const double from_height = Dot(from, ToVec3(plane.normal)) - plane.distance;
    const double to_height = Dot(to, ToVec3(plane.normal)) - plane.distance;
    if (from_height <= 0) polygon->corners[polygon->count++] = from;
    if (from_height * to_height < 0) {
      polygon->corners[polygon->count++] = Mix(from, to, from_height / (from_height - to_height));
    }
  }
}

static Plane PlaneOfSide(Builder* builder, size_t index) {
  Side side;
  Plane plane;
  ReadRow(builder, kSides, index, &side, sizeof side);
  ReadRow(builder, kPlanes, side.plane, &plane, sizeof plane);
  return plane;
}

static Material MaterialAt(Builder* builder, size_t index) {
  Material material;
  ReadRow(builder, kMaterials, index, &material, sizeof material);
  material.name[sizeof material.name - 1] = '\0';
  return material;
}

// Maps also give kContentsSeeThrough to lamps and signs that are opaque, so it is not enough. The
// material must be invisible, a grate or glass as well.
static bool IsSeeThrough(const Material* material) {
  if (!(material->contents & kContentsSeeThrough) || material->surface_flags & kSurfaceSky) {
    return false;
  }
  return material->surface_flags & (kSurfaceNotDrawn | kSurfaceHasHoles) ||
         strstr(material->name, "glass");
}

// An invisible block without kContentsSeeThrough seals the map or backs a drawn face, so it counts
// as opaque. So does a block that has one opaque side.
static bool IsSeeThroughBlock(Builder* builder, const Block* block) {
  const Material whole = MaterialAt(builder, block->material);
  if (!IsSeeThrough(&whole)) return false;
  for (size_t i = 0; i < block->side_count && !builder->failed; ++i) {
    Side side;
    ReadRow(builder, kSides, block->first_side + i, &side, sizeof side);
    const Material material = MaterialAt(builder, side.material);
    const bool invisible =
        (material.surface_flags & (kSurfaceNotDrawn | kSurfaceSky)) == kSurfaceNotDrawn;
    if (!invisible && !IsSeeThrough(&material)) return false;
  }
  return true;
}

static void AddBlock(Builder* builder, size_t index) {
  Block block;
  ReadRow(builder, kBlocks, index, &block, sizeof block);
  if (!(MaterialAt(builder, block.material).contents & kContentsSolid)) return;
  builder->next_stops =
      IsSeeThroughBlock(builder, &block) ? CAMDIRECTOR_BLOCKS_CAMERA : CAMDIRECTOR_BLOCKS_BOTH;
  for (size_t i = 0; i < block.side_count && !builder->failed; ++i) {
    Polygon side = CoverPlane(PlaneOfSide(builder, block.first_side + i));
    for (size_t j = 0; j < block.side_count && side.count > 0; ++j) {
      if (j != i) KeepBehind(&side, PlaneOfSide(builder, block.first_side + j));
    }
    for (int j = 2; j < side.count; ++j) {
      AddTriangle(builder, side.corners[0], side.corners[j - 1], side.corners[j]);
    }
  }
}

static Vec3 VertexOf(Builder* builder, const Face* face, size_t index) {
  Vertex vertex;
  ReadRow(builder, kVertices, face->first_vertex + index, &vertex, sizeof vertex);
  return ToVec3(vertex.position);
}

static Vec3 OnCurve(const Vec3 controls[3], int step) {
  const double share = (double)step / kCurveSteps;
  return Mix(Mix(controls[0], controls[1], share), Mix(controls[1], controls[2], share), share);
}

// A curved face is a grid of quadratic patches, each of 3 by 3 control points from `first`.
static void AddPatch(Builder* builder, const Face* face, size_t first) {
  Vec3 controls[3][3], grid[kCurveSteps + 1][kCurveSteps + 1];
  for (size_t i = 0; i < 9; ++i) {
    controls[i / 3][i % 3] = VertexOf(builder, face, first + i / 3 * face->columns + i % 3);
  }
  for (int u = 0; u <= kCurveSteps; ++u) {
    const Vec3 column[3] = {OnCurve(controls[0], u), OnCurve(controls[1], u),
                            OnCurve(controls[2], u)};
    for (int v = 0; v <= kCurveSteps; ++v) {
      grid[u][v] = OnCurve(column, v);
      if (u == 0 || v == 0) continue;
      AddTriangle(builder, grid[u - 1][v - 1], grid[u][v - 1], grid[u][v]);
      AddTriangle(builder, grid[u - 1][v - 1], grid[u][v], grid[u - 1][v]);
    }
  }
}

static bool AddsToBlocks(const Face* face, uint32_t contents) {
  if (contents & kContentsSolid) return face->kind != kFaceFlat;  // A flat one is a block's side.
  return contents & kContentsLiquid || !(contents & (kContentsFog | kContentsSeeThrough));
}

static uint8_t WhatFaceStops(const Material* material) {
  if (!(material->contents & kContentsSolid)) return CAMDIRECTOR_BLOCKS_SIGHT;
  return IsSeeThrough(material) ? CAMDIRECTOR_BLOCKS_CAMERA : CAMDIRECTOR_BLOCKS_BOTH;
}

static void AddFace(Builder* builder, size_t index) {
  Face face;
  ReadRow(builder, kFaces, index, &face, sizeof face);
  const Material material = MaterialAt(builder, face.material);
  if (!AddsToBlocks(&face, material.contents)) return;
  builder->next_stops = WhatFaceStops(&material);
  if (face.kind == kFaceCurved) {
    for (size_t row = 0; row + 2 < face.rows && !builder->failed; row += 2) {
      for (size_t column = 0; column + 2 < face.columns && !builder->failed; column += 2) {
        AddPatch(builder, &face, row * face.columns + column);
      }
    }
  } else if (face.kind == kFaceFlat || face.kind == kFaceMesh) {
    Vec3 corners[3];
    for (size_t i = 0; i < face.index_count && !builder->failed; ++i) {
      uint32_t vertex;
      ReadRow(builder, kIndices, face.first_index + i, &vertex, sizeof vertex);
      corners[i % 3] = VertexOf(builder, &face, vertex);
      if (i % 3 == 2) AddTriangle(builder, corners[0], corners[1], corners[2]);
    }
  }
}

bool PublishLevel(camdirector_client* client, const void* map_file, size_t bytes) {
  Builder builder = {.file = map_file, .file_bytes = bytes};
  if (bytes < sizeof builder.header) return false;
  memcpy(&builder.header, map_file, sizeof builder.header);
  if (memcmp(builder.header.magic, "IBSP", 4) != 0 || builder.header.version != 46) return false;

  Model world;  // The first model. The others are doors, lifts and triggers.
  ReadRow(&builder, kModels, 0, &world, sizeof world);
  for (size_t i = 0; i < world.block_count && !builder.failed; ++i) {
    AddBlock(&builder, world.first_block + i);
  }
  for (size_t i = 0; i < world.face_count && !builder.failed; ++i) {
    AddFace(&builder, world.first_face + i);
  }

  uint32_t* const indices = builder.failed ? NULL : malloc(builder.count * sizeof *indices);
  for (size_t i = 0; indices && i < builder.count; ++i) indices[i] = (uint32_t)i;
  camdirector_level_details details = CAMDIRECTOR_INIT(camdirector_level_details);
  details.blocks = builder.stops;
  const bool sent =
      indices && camdirector_set_level_with_details(client, builder.corners, builder.count, indices,
                                                    builder.count / 3, &details);
  free(builder.stops);
  free(indices);
  free(builder.corners);
  return sent;
}
