extends "res://tests/support/suite.gd"
## Heightmap files with 16 bits.

const SAMPLES := [0, 1, 258, 32768, 65280, 65535]
## This has the samples in two rows, the second with the filter Sub, and a gamma of one.
const PNG := (
	"89504e470d0a1a0a0000000d4948445200000003000000021000000000e88fe5850000000467414d41000186"
	+ "a031e8965f0000001649444154789c63606060606464626c60a86760f80f0006330204ec54d2b00000000049"
	+ "454e44ae426082"
)


func test_a_png_keeps_all_its_bits() -> void:
	var image: Image = _read("user://heights.png", PNG.hex_decode()).image
	check_equal(image.get_size(), Vector2i(3, 2), "the size")
	check_equal(_samples_of(image), SAMPLES, "the samples")


func test_a_raw_square_is_read() -> void:
	var image: Image = _read("user://heights.R16", "000001000201ffff".hex_decode()).image
	check_equal(_samples_of(image), [0, 1, 258, 65535], "the samples")


func test_other_files_are_refused() -> void:
	var png := PNG.hex_decode()
	var eight_bits := Image.create_empty(2, 2, false, Image.FORMAT_L8).save_png_to_buffer()
	check("16-bit grey" in _read("user://heights.png", eight_bits).error, "an 8-bit file")
	for length in png.size():
		check(_read("user://heights.png", png.slice(0, length)).error != "", "a part of a file")
	check("square" in _read("user://heights.r16", png.slice(0, 12)).error, "an oblong")
	check("cannot be read" in SplinelayHeightmapFile.read("user://absent.png").error, "no file")


func _read(path: String, bytes: PackedByteArray) -> Dictionary:
	FileAccess.open(path, FileAccess.WRITE).store_buffer(bytes)
	return SplinelayHeightmapFile.read(path)


func _samples_of(image: Image) -> Array:
	var floats := Array(image.get_data().to_float32_array())
	return floats.map(func(sample: float) -> int: return roundi(sample * 65535))
