@tool
extends RefCounted
## Moves the ends of a range. Each keeps its kind of station, and the other end stays where it is.

## A range of no length would be off.
const LEAST_LENGTH := 0.01
const SNAP := 0.001


## The properties that put one end of `stretch`, the first or else the last, at `distance`.
static func moved(
	spline: Splinelay3D, stretch: SplinelayRange, is_first: bool, distance: float
) -> Dictionary:
	var ends := spline.get_range_ends(stretch)
	if spline.is_closed():
		ends[0 if is_first else 1] = distance
	elif is_first:
		ends[0] = minf(distance, ends[1] - LEAST_LENGTH)
	else:
		ends[1] = maxf(distance, ends[0] + LEAST_LENGTH)

	var length := ends[1] - ends[0]
	if spline.is_closed():
		length = maxf(fposmod(length, spline.get_length()), LEAST_LENGTH)
	var changes := _station(spline, stretch, "begin", ends[0]) if is_first else {}
	match stretch.end_kind:
		SplinelayRange.END_LENGTH:
			changes.length = snappedf(length, SNAP)
		SplinelayRange.END_PERCENT:
			changes.length_percent = 100 * length / spline.get_length()
		SplinelayRange.END_TO when not is_first:
			changes = _station(spline, stretch, "to", ends[1])
	return changes


static func _station(
	spline: Splinelay3D, stretch: SplinelayRange, prefix: String, distance: float
) -> Dictionary:
	match stretch.get(prefix + "_station"):
		SplinelayRange.STATION_PERCENT:
			return {prefix + "_percent": 100 * distance / spline.get_length()}
		SplinelayRange.STATION_FROM_END:
			return {prefix + "_distance": snappedf(spline.get_length() - distance, SNAP)}
		SplinelayRange.STATION_NEAR:
			return {prefix + "_position": spline.sample_transform(distance).origin}
		SplinelayRange.STATION_POINT:
			# The nearest point leaves the least path between them for an edit to stretch.
			var nearest := 0
			var past := INF
			for id in spline.point_ids:
				var gap := distance - spline.get_point_distance(id)
				if absf(gap) < absf(past):
					nearest = id
					past = gap
			return {prefix + "_point": nearest, prefix + "_distance": snappedf(past, SNAP)}
	return {prefix + "_distance": snappedf(distance, SNAP)}
