## Fields and properties as Godot's values.

const Library := preload("library.gd")


## Null if there is none, or this player may not see it.
static func field(library: Library, id: int, name: String) -> Variant:
	var raw: Variant = library.invoke(&"get_field", [id, name])
	return of(raw, null) if raw != null else null


# Reads seamless_value. Only a property needs the level.
static func of(raw: Dictionary, level: SeamlessLevel) -> Variant:
	match int(raw.type):
		Seamless.ValueType.FLAG:
			return raw.integer != 0
		Seamless.ValueType.INTEGER:
			return int(raw.integer)
		Seamless.ValueType.NUMBER:
			return raw.number
		Seamless.ValueType.TEXT:
			return PackedByteArray(raw.text).get_string_from_utf8()
		Seamless.ValueType.THING:
			if raw.body != Seamless.NO_BODY:
				return SeamlessThingId.new(raw.body, raw.generation)
		Seamless.ValueType.OBJECT:
			return level._object_at(raw.object)
		Seamless.ValueType.POINT:
			return level.to_pixels(Vector2(raw.x, raw.y))
	return null


static func properties(raws: Array, level: SeamlessLevel) -> Dictionary[String, Variant]:
	var found: Dictionary[String, Variant] = {}
	for raw: Dictionary in raws:
		found[raw.name] = of(raw, level)
	return found
