// The arithmetic between a Landscape's 16-bit heights and Splinelay's grid. It calls nothing of the engine's.
#pragma once

#include "CoreMinimal.h"
#include "SplinelayTerrain.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace Splinelay::LandscapeUnits
{
/** This is a height of zero, and in an edit layer no change. */
constexpr int32 Zero = 32768;
constexpr int32 Highest = 65535;
/** At a Z scale of 1, this many steps make a centimetre. */
constexpr double StepsInUnit = 128.0;

/** Gives the centimetres of one step. */
inline double GetStep(const FTransform& LandscapeToWorld)
{
	return LandscapeToWorld.GetScale3D().Z / StepsInUnit;
}

inline float ToCentimetres(uint16 Height, double Step)
{
	return static_cast<float>((Height - Zero) * Step);
}

/** Gives the grid of the vertices in Extent, or nothing unless the Landscape is level, upright and of some size. */
inline std::optional<FSplinelayTerrainGrid> MakeGrid(
	const FTransform& LandscapeToWorld, const FSplinelayTerrainWindow& Extent)
{
	// This tilt is a millimetre in a kilometre.
	constexpr double MostTilt = 1e-6;
	const FVector Up = LandscapeToWorld.GetRotation().RotateVector(FVector(0.0, 0.0, 1.0));
	const FVector Scale = LandscapeToWorld.GetScale3D();
	if (!(std::hypot(Up.X, Up.Y) <= MostTilt && Up.Z > 0.0 && Scale.X > 0.0 && Scale.Y > 0.0 && Scale.Z > 0.0))
	{
		return std::nullopt;
	}
	FSplinelayTerrainGrid Grid;
	Grid.Columns = Extent.Columns;
	Grid.Rows = Extent.Rows;
	Grid.Origin = LandscapeToWorld.TransformPosition(FVector(Extent.Column, Extent.Row, 0.0));
	Grid.ColumnStep = LandscapeToWorld.TransformVector(FVector(1.0, 0.0, 0.0));
	Grid.RowStep = LandscapeToWorld.TransformVector(FVector(0.0, 1.0, 0.0));
	Grid.ColumnStep.Z = Grid.RowStep.Z = 0.0;
	Grid.HeightStep = GetStep(LandscapeToWorld);
	return Grid;
}

/** Takes one edit layer's change out of the merged height. Alpha is the share of it that shows. */
inline uint16 ToBase(uint16 Merged, uint16 InLayer, double Alpha)
{
	const int32 Change = static_cast<int32>(std::lround((InLayer - Zero) * Alpha));
	return static_cast<uint16>(std::clamp(Merged - Change, 0, Highest));
}

/** A value of an edit layer. */
struct FChange
{
	uint16 InLayer = Zero;
	/** The height that was asked for is more than 16 bits can hold. */
	bool bIsClipped = false;
};

/** Gives what an edit layer must hold to turn the base into a height, in centimetres. */
inline FChange ToChange(float Shaped, uint16 Base, double Step)
{
	if (!std::isfinite(Shaped) || Shaped == ToCentimetres(Base, Step))
	{
		return {};
	}
	// It rounds down, so that coarse steps never lift the ground through a road. The slack is for the float's error.
	constexpr double Slack = 0.01;
	const double Wanted = std::floor(Shaped / Step + Slack) + Zero - Base;
	const double Held = std::clamp<double>(Wanted, std::max(-Zero, -Base), std::min(Highest - Zero, Highest - Base));
	return {static_cast<uint16>(Zero + Held), Held != Wanted};
}
} // namespace Splinelay::LandscapeUnits
