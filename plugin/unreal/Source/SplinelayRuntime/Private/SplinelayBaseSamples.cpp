#include "SplinelayBaseSamples.h"

#include "SplinelayConvert.h"
#include "SplinelayTerrain.h"
#include "splinelay/host/queries.h"

#include <algorithm>
#include <cmath>

namespace Splinelay::BaseSamples
{
/** In centimetres. A path looks for the terrain 1 km above and below itself, and the rays of pieces are shorter. */
constexpr double PathRayLength = 200000.0;
/** This bounds the work for a very long path on very small cells. */
constexpr double MostPathSamples = 1 << 21;
constexpr int64 RowStride = int64{1} << 32;

/** Gives a place of the world in columns and rows. */
template <typename GridType> static FVector2D ToCells(const GridType& Grid, const FVector& Place)
{
	const FVector Offset = Place - Grid.Origin;
	return FVector2D((Offset | Grid.ColumnStep) / (Grid.ColumnStep | Grid.ColumnStep),
		(Offset | Grid.RowStep) / (Grid.RowStep | Grid.RowStep));
}

/** The height is not finite off the grid. The column and the row are whole, but may have any size. */
static float FindHeight(const ISplinelayTerrain& Terrain, double Column, double Row)
{
	const FSplinelayTerrainGrid& Grid = Terrain.GetGrid();
	const bool bOnGrid = Column >= 0.0 && Column < Grid.Columns && Row >= 0.0 && Row < Grid.Rows;
	return bOnGrid ? Terrain.GetBaseHeight(static_cast<int32>(Column), static_cast<int32>(Row)) : NAN;
}

static int64 ToSample(double Column, double Row)
{
	return static_cast<int64>(Row) * RowStride + static_cast<int64>(Column);
}

/** The height is not finite if the sample is not saved. */
static double FindHeight(const FSplinelaySavedBase& Saved, double Column, double Row)
{
	if (!(Column >= 0.0 && Column < MAX_int32 && Row >= 0.0 && Row < MAX_int32))
	{
		return NAN;
	}
	const int64* First = Saved.Samples.GetData();
	const int64* End = First + FMath::Min(Saved.Samples.Num(), Saved.Heights.Num());
	const int64* Found = std::lower_bound(First, End, ToSample(Column, Row));
	return Found != End && *Found == ToSample(Column, Row) ? Saved.Heights[static_cast<int32>(Found - First)] : NAN;
}

/** Gives the height in the world. A cell is split from its first corner to its last, as the library splits it. */
static double Interpolate(const FSplinelaySavedBase& Saved, const FVector& Place)
{
	const FVector2D Cells = ToCells(Saved, Place);
	const double Column = std::floor(Cells.X);
	const double Row = std::floor(Cells.Y);
	const double Across = Cells.X - Column;
	const double Down = Cells.Y - Row;
	const double First = FindHeight(Saved, Column, Row);
	const double Middle = Across >= Down ? FindHeight(Saved, Column + 1.0, Row) : FindHeight(Saved, Column, Row + 1.0);
	const double Last = FindHeight(Saved, Column + 1.0, Row + 1.0);
	return Saved.Origin.Z + First + (Middle - First) * FMath::Max(Across, Down) +
		(Last - Middle) * FMath::Min(Across, Down);
}

/** Gives distances that are at most half a cell apart in the world. */
static std::vector<double> SpaceDistances(const FSplinelayTerrainGrid& Grid, double Length, const FVector& Scale)
{
	const double Stretch = std::max({1.0, FMath::Abs(Scale.X), FMath::Abs(Scale.Y), FMath::Abs(Scale.Z)});
	const double Step = 0.5 * FMath::Min(Grid.ColumnStep.Size(), Grid.RowStep.Size()) / Stretch;
	const double Count = FMath::Clamp(std::ceil(Length / Step), 1.0, MostPathSamples);
	std::vector<double> Distances(static_cast<size_t>(Count) + 1);
	for (size_t Index = 0; Index < Distances.size(); ++Index)
	{
		Distances[Index] = Length * (static_cast<double>(Index) / Count);
	}
	return Distances;
}
} // namespace Splinelay::BaseSamples

namespace Splinelay
{
FSplinelaySavedBase SampleBase(
	const ISplinelayTerrain& Terrain, const splinelay::host::Layout& Layout, const FTransform& SplineToWorld)
{
	using namespace BaseSamples;
	const FSplinelayTerrainGrid& Grid = Terrain.GetGrid();
	const std::vector<double> Distances = SpaceDistances(Grid, Layout.length(), SplineToWorld.GetScale3D());

	// The path stays within three quarters of a cell of these nearest samples, so their neighbours hold its cells.
	std::vector<int64> Samples;
	splinelay::host::Status Status;
	for (const SplinelaySample& OnPath : splinelay::host::sample(Layout, Distances, Status))
	{
		const FVector2D Cells = ToCells(Grid, SplineToWorld.TransformPosition(ToUnreal(OnPath.transform.position)));
		for (const double Down : {-1.0, 0.0, 1.0})
		{
			for (const double Across : {-1.0, 0.0, 1.0})
			{
				const double Column = std::round(Cells.X) + Across;
				const double Row = std::round(Cells.Y) + Down;
				if (std::isfinite(FindHeight(Terrain, Column, Row)))
				{
					Samples.push_back(ToSample(Column, Row));
				}
			}
		}
	}
	std::sort(Samples.begin(), Samples.end());
	Samples.erase(std::unique(Samples.begin(), Samples.end()), Samples.end());

	FSplinelaySavedBase Saved;
	Saved.Origin = Grid.Origin;
	Saved.ColumnStep = Grid.ColumnStep;
	Saved.RowStep = Grid.RowStep;
	for (const int64 Sample : Samples)
	{
		Saved.Samples.Add(Sample);
		Saved.Heights.Add(
			Terrain.GetBaseHeight(static_cast<int32>(Sample % RowStride), static_cast<int32>(Sample / RowStride)));
	}
	return Saved;
}

bool Covers(const ISplinelayTerrain& Terrain, const FSplinelaySavedBase& Saved)
{
	using namespace BaseSamples;
	for (const int64 Sample : Saved.Samples)
	{
		// The grid starts elsewhere when other parts of the terrain are loaded.
		const int64 Column = Sample % RowStride;
		const int64 Row = Sample / RowStride;
		const FVector2D Cells = ToCells(Terrain.GetGrid(),
			Saved.Origin + Saved.ColumnStep * static_cast<double>(Column) + Saved.RowStep * static_cast<double>(Row));
		if (!std::isfinite(FindHeight(Terrain, std::round(Cells.X), std::round(Cells.Y))))
		{
			return false;
		}
	}
	return true;
}

void AnswerPathRays(const FSplinelaySavedBase& Saved, const splinelay::host::Rays& Rays)
{
	if (Saved.Samples.IsEmpty() || Rays.on != SPLINELAY_GROUND_ON_TERRAIN)
	{
		return;
	}
	for (uint32 Index = 0; Index < Rays.count; ++Index)
	{
		const SplinelayGroundRay& Ray = Rays.rays[Index];
		if (Ray.length < BaseSamples::PathRayLength)
		{
			continue;
		}
		const double Distance = Ray.origin.z - BaseSamples::Interpolate(Saved, ToUnreal(Ray.origin));
		if (std::isfinite(Distance) && Distance >= 0.0 && Distance <= Ray.length)
		{
			Rays.hits[Index] = {SPLINELAY_TRACE_RESULT_HIT, 0, Distance, {}};
		}
	}
}
} // namespace Splinelay
