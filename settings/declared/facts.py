"""What conditions may ask of the layer, loft or row that a setting is in. The core's `Facts` works each one out."""

from conditions import fact, given, is_one_of
from model import When

# An inspector goes by the layer's own mode, since a layer may serve splines that force different ones.
IS_BENT = fact("is_bent", like=is_one_of("mode", "curve"))
# First, last and corner pieces are rigid in any layer.
HAS_RIGID_PIECES = fact("has_rigid_pieces", like=is_one_of("mode", "line") | given("pieces"))
IS_LINK = fact("is_link", like=given("between"))
IS_LOFT = fact("is_loft")
HAS_STEP = fact("has_step", like=given("step") & is_one_of("mode", "line") & ~is_one_of("fit", "chord"))
HAS_FREE_LENGTH = fact("has_free_length")
USES_FILLERS = fact("uses_fillers")
RESTARTS = fact("restarts")
IS_RANDOM = fact("is_random")
HAS_SMOOTH_POINTS = fact("has_smooth_points")
IS_COUNTED = fact("is_counted", like=is_one_of("ring_mode", "count"))
IS_GROUNDED = fact("is_grounded")
HAS_SEATS = fact("has_seats")
IS_LIFTED = fact("is_lifted", like=given("follow_hills") | given("follow_hollows") | given("road"))
IS_TRACED = IS_LIFTED | HAS_SEATS

ALONG_SPLINE = When(
    ~IS_LINK, "for pieces that are not links", "links go from socket to socket, so set it on their posts"
)
UNTILTED = When(~fact("is_tilted"), "for pieces that the ground does not tilt", "set `ground.tilt` to none")


def off_links(instead: str, *parts: str) -> When:
    return When(~IS_LINK | ~IS_BENT, "for pieces that are not bent links", instead, parts)


def bent(instead: str) -> When:
    return When(IS_BENT, "for bent pieces", instead)


def rigid(instead: str, *parts: str) -> When:
    return When(HAS_RIGID_PIECES, "for rigid pieces", instead, parts)
