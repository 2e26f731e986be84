extends RefCounted
## From the library's metres, with y up from the map's bottom, to pixels down from its top.

var pixels_per_metre := 1.0
var height_in_metres := 0.0


func point(x: float, y: float) -> Vector2:
	return Vector2(x, height_in_metres - y) * pixels_per_metre


func vector(x: float, y: float) -> Vector2:
	return Vector2(x, -y) * pixels_per_metre


func size(width: float, height: float) -> Vector2:
	return Vector2(width, height) * pixels_per_metre


# Reads seamless_class and seamless_shape. `to_pixels` is `point` or `vector`.
static func corners(raw: Dictionary, to_pixels: Callable) -> PackedVector2Array:
	var found := PackedVector2Array()
	var count: int = raw.point_count
	for index in count:
		found.append(to_pixels.call(raw.x[index], raw.y[index]))
	return found
