@tool
class_name SplinelayHeightmapFile
extends RefCounted
## Reads a heightmap with all its 16 bits, where Godot's own loader would keep 8.

const MOST_BYTES := 64 << 20
const PNG_SIGNATURE: PackedByteArray = [137, 80, 78, 71, 13, 10, 26, 10]
# These are places in a PNG file, whose first chunk is its header.
const HEADER_TYPE := 12
const BIT_DEPTH := 24
const COLOR_TYPE := 25
const HEADER_CHECKSUM := 29
const SECOND_CHUNK := 33
## A chunk has a length, a type and a checksum besides its data.
const CHUNK_FRAME := 12
const GREY := 0
const GREY_AND_ALPHA := 4


## Reads a 16-bit grey PNG, or a square of little-endian samples whose name ends in .r16. Returns
## [code]error[/code], which is empty on success, and an [code]image[/code] of floats from 0 to 1.
static func read(path: String) -> Dictionary:
	var file := FileAccess.open(path, FileAccess.READ)
	if not file or file.get_length() > MOST_BYTES:
		return _refusal(path, "cannot be read, or is larger than 64 MiB")
	var bytes := file.get_buffer(file.get_length())
	if path.get_extension().to_lower() == "r16":
		var side := int(sqrt(bytes.size() / 2.0))
		if side < 2 or 2 * side * side != bytes.size():
			return _refusal(path, "is not a square of 16-bit samples")
		return _outcome(Vector2i(side, side), bytes)

	var is_png := bytes.size() > SECOND_CHUNK and bytes.slice(0, 8) == PNG_SIGNATURE
	if not is_png or bytes[BIT_DEPTH] != 16 or bytes[COLOR_TYPE] != GREY:
		return _refusal(
			path, "is not a 16-bit grey PNG. Any other image can be the heightmap itself"
		)
	var relabelled := _as_grey_and_alpha(bytes)
	var pairs := Image.new()
	if relabelled.is_empty() or pairs.load_png_from_buffer(relabelled) != OK:
		return _refusal(path, "is damaged")
	var samples := pairs.get_data()
	samples.bswap16()
	return _outcome(pairs.get_size(), samples)


## A 16-bit grey pixel is stored just as an 8-bit one with alpha is, and Godot reads those whole.
## Only the pixels' chunks stay, so that no gamma is applied. A file that is cut short gives none.
static func _as_grey_and_alpha(png: PackedByteArray) -> PackedByteArray:
	var header := png.slice(0, HEADER_CHECKSUM)
	header[BIT_DEPTH] = 8
	header[COLOR_TYPE] = GREY_AND_ALPHA
	var checksum := PackedInt32Array([_crc(header.slice(HEADER_TYPE))]).to_byte_array()
	checksum.reverse()
	var result := header + checksum
	var at := SECOND_CHUNK
	while at + CHUNK_FRAME <= png.size():
		var length := png[at] << 24 | png[at + 1] << 16 | png[at + 2] << 8 | png[at + 3]
		var type := png.slice(at + 4, at + 8).get_string_from_ascii()
		if type in ["IDAT", "IEND"]:
			result.append_array(png.slice(at, at + CHUNK_FRAME + length))
		if type == "IEND":
			return result
		at += CHUNK_FRAME + length
	return []


## This is the CRC-32 of ISO 3309, which PNG uses.
static func _crc(bytes: PackedByteArray) -> int:
	var remainder := 0xFFFFFFFF
	for byte in bytes:
		remainder ^= byte
		for _bit in 8:
			remainder = (remainder >> 1) ^ (0xEDB88320 * (remainder & 1))
	return remainder ^ 0xFFFFFFFF


static func _outcome(size: Vector2i, samples: PackedByteArray) -> Dictionary:
	var image := Image.create_from_data(size.x, size.y, false, Image.FORMAT_R16, samples)
	image.convert(Image.FORMAT_RF)
	return {error = "", image = image}


static func _refusal(path: String, problem: String) -> Dictionary:
	return {error = "%s %s." % [path, problem], image = null}
