class_name SeamlessTileMap
extends Node2D
## Builds the tile layers of each level that a client plays.
##
## Each layer of the map becomes a child of its name, which holds a [TileMapLayer]. It holds more
## where tiles differ in size, are off the grid or are stacked. Tiles that move or go, such as coins
## and crumbling floors, are objects, which [SeamlessSpawner] shows. Nothing here collides.

## The layers of a new level are in place.
signal built

# Positions come as metres in 32 bits, so they are rounded to this part of a pixel.
const GRAIN := 0.125
const IMAGE_TYPES: Array[String] = ["png", "webp", "jpg", "jpeg", "bmp", "svg"]

## Set it before the node enters the tree.
@export var client: SeamlessClient
## Holds the images of the maps' tilesets, under their files' own names.
@export_dir var art_folder := "res://art"

var _layers: Array[Node2D] = []
var _textures: Dictionary[String, Texture2D] = {}
# One for each size of tile.
var _tile_sets: Dictionary[Vector2i, TileSet] = {}
var _source_ids: Dictionary[SeamlessTileset, int] = {}


func _init() -> void:
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF


func _ready() -> void:
	if client == null:
		push_error("SeamlessTileMap: set its client before it enters the tree.")
		return
	client.level_changed.connect(_build)
	_build(client.level)


## A new sprite that shows a tile where it is in the map. Null if the image is missing.
func make_sprite(tile: SeamlessTile) -> Sprite2D:
	if tile == null:
		push_error("SeamlessTileMap.make_sprite: the tile is null.")
		return null
	var texture := _texture_of(tile.tileset)
	if texture == null:
		return null
	var sprite := Sprite2D.new()
	sprite.texture = texture
	sprite.region_enabled = true
	sprite.region_rect = tile.region
	sprite.region_filter_clip_enabled = true
	sprite.transform = Transform2D(tile.rotation, tile.position) * tile.get_basis()
	return sprite


func _build(level: SeamlessLevel) -> void:
	for layer in _layers:
		remove_child(layer)
		layer.queue_free()
	_layers.clear()
	_tile_sets.clear()
	_source_ids.clear()
	if level == null:
		return
	for layer in level.tile_layers:
		_layers.append(_build_layer(layer))
		add_child(_layers[-1], true)
	built.emit()


func _build_layer(layer: SeamlessTileLayer) -> Node2D:
	var holder := Node2D.new()
	if not layer.name.is_empty():
		holder.name = layer.name
	holder.visible = layer.visible
	holder.modulate.a = layer.opacity
	# For each size and offset of a grid, its TileMapLayers from the back.
	var grids: Dictionary[Rect2, Array] = {}
	for tile in layer.tiles:
		_set_cell(tile, holder, grids)
	return holder


func _set_cell(tile: SeamlessTile, holder: Node2D, grids: Dictionary[Rect2, Array]) -> void:
	var source_id := _source_id_of(tile)
	if source_id < 0:
		return
	var size := Vector2(tile.region.size)
	var corner := (tile.position - size / 2).snappedf(GRAIN)
	var cell := Vector2i((corner / size).floor())
	var grid := Rect2(corner - Vector2(cell) * size, size)
	var stack: Array = grids.get_or_add(grid, [])
	var depth := 0
	while depth < stack.size() and (stack[depth] as TileMapLayer).get_cell_source_id(cell) >= 0:
		depth += 1
	if depth == stack.size():
		var added := TileMapLayer.new()
		added.tile_set = _tile_sets[tile.region.size]
		added.position = grid.position
		holder.add_child(added, true)
		stack.append(added)
	var tiles: TileMapLayer = stack[depth]
	var source := tiles.tile_set.get_source(source_id) as TileSetAtlasSource
	@warning_ignore("integer_division")
	var place := Vector2i(tile.index % tile.tileset.columns, tile.index / tile.tileset.columns)
	if not source.has_tile(place):
		source.create_tile(place)
	tiles.set_cell(cell, source_id, place, _alternative_of(tile.flips))


# -1 if the image is missing.
func _source_id_of(tile: SeamlessTile) -> int:
	var tileset := tile.tileset
	if not _source_ids.has(tileset):
		var texture := _texture_of(tileset)
		_source_ids[tileset] = -1 if texture == null else _add_source(tileset, texture)
	return _source_ids[tileset]


func _add_source(tileset: SeamlessTileset, texture: Texture2D) -> int:
	var source := TileSetAtlasSource.new()
	source.texture = texture
	source.texture_region_size = tileset.tile_size
	source.margins = Vector2i.ONE * tileset.margin
	source.separation = Vector2i.ONE * tileset.spacing
	var tile_set: TileSet = _tile_sets.get_or_add(tileset.tile_size, TileSet.new())
	tile_set.tile_size = tileset.tile_size
	return tile_set.add_source(source)


func _texture_of(tileset: SeamlessTileset) -> Texture2D:
	if tileset.image.is_empty():
		return null
	# The server chose the name, so only its last part counts, and only an image is loaded.
	var path := art_folder.path_join(tileset.image.get_file())
	if not _textures.has(path):
		var is_image := path.get_extension().to_lower() in IMAGE_TYPES
		_textures[path] = load(path) if is_image and ResourceLoader.exists(path) else null
		if _textures[path] == null:
			push_error('SeamlessTileMap: "%s" is missing. Copy it there, or set art_folder.' % path)
	return _textures[path]


static func _alternative_of(flips: int) -> int:
	return (
		(TileSetAtlasSource.TRANSFORM_FLIP_H if flips & Seamless.Flip.X else 0)
		| (TileSetAtlasSource.TRANSFORM_FLIP_V if flips & Seamless.Flip.Y else 0)
		| (TileSetAtlasSource.TRANSFORM_TRANSPOSE if flips & Seamless.Flip.DIAGONAL else 0)
	)
