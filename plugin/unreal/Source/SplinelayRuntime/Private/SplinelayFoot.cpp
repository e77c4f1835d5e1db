#include "SplinelayFoot.h"

#include <algorithm>

namespace Splinelay
{
std::optional<FFoot> FindFoot(const std::vector<splinelay::host::MeshPart>& Parts, const FTransform& MeshToPiece)
{
	// This share of a piece's height is the library's base.
	constexpr double BaseShare = 0.1;
	std::vector<std::pair<double, const float*>> ByHeight;
	for (const splinelay::host::MeshPart& Part : Parts)
	{
		for (uint32 Vertex = 0; Vertex < Part.vertex_count; ++Vertex)
		{
			const float* At = Part.positions.data + Vertex * (Part.positions.stride / sizeof(float));
			ByHeight.emplace_back(MeshToPiece.TransformPosition(FVector(At[0], At[1], At[2])).Z, At);
		}
	}
	if (ByHeight.empty())
	{
		return std::nullopt;
	}
	const auto [Lowest, Highest] = std::minmax_element(
		ByHeight.begin(), ByHeight.end(), [](const auto& A, const auto& B) { return A.first < B.first; });
	FFoot Foot{};
	std::copy_n(Lowest->second, 3, Foot.begin());
	std::copy_n(Lowest->second, 3, Foot.begin() + 3);
	std::copy_n(Highest->second, 3, Foot.begin() + 6);
	const double Limit = Lowest->first + (Highest->first - Lowest->first) * BaseShare;
	for (const auto& [Height, At] : ByHeight)
	{
		for (size_t Axis = 0; Height <= Limit && Axis < 3; ++Axis)
		{
			Foot[Axis] = FMath::Min(Foot[Axis], At[Axis]);
			Foot[3 + Axis] = FMath::Max(Foot[3 + Axis], At[Axis]);
		}
	}
	return Foot;
}

std::optional<FFoot> FindSavedFoot(const FSplinelaySavedFeet& Saved, SplinelayHandle Mesh)
{
	FFoot Foot{};
	const int32 Size = static_cast<int32>(Foot.size());
	const int32 Index =
		Saved.Meshes.IndexOfByPredicate([Mesh](int64 Other) { return static_cast<uint64>(Other) == Mesh; });
	if (Index == INDEX_NONE || Saved.Corners.Num() != Saved.Meshes.Num() * Size)
	{
		return std::nullopt;
	}
	std::copy_n(&Saved.Corners[Index * Size], Size, Foot.begin());
	return Foot;
}

splinelay::host::MeshPart MakeFootPart(const FFoot& Foot)
{
	splinelay::host::MeshPart Part;
	Part.vertex_count = 3;
	Part.positions.data = Foot.data();
	return Part;
}
} // namespace Splinelay
