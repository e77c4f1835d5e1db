#include "SplinelaySceneGround.h"

#include "Engine/World.h"
#include "SplinelayConvert.h"
#include "SplinelayFiles.h"
#include "SplinelayTerrainLink.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace Splinelay
{
/** This is the white of a heightmap of 16 bits. */
constexpr double WhiteSample = 65535.0;

std::unique_ptr<ISplinelayTerrain> ReadTerrain(UWorld& World)
{
	std::unique_ptr<ISplinelayTerrain> Terrain =
		FSplinelayTerrainLink::Maker ? FSplinelayTerrainLink::Maker(World) : nullptr;
	return Terrain && Terrain->Read() ? MoveTemp(Terrain) : nullptr;
}

/** Gives a heightmap's columns and rows, or zeros if only a reader of its format could tell. */
static std::array<double, 2> CountSamples(const splinelay::host::SceneGround& Ground, const FString& Path)
{
	if (Ground.columns != 0)
	{
		return {static_cast<double>(Ground.columns), static_cast<double>(Ground.rows)};
	}
	TArray<FString> Unused;
	const std::string Bytes = LoadFile(Path, Unused).value_or("");
	// A PNG's first chunk has its width and its height, in big-endian words.
	if (Bytes.size() >= 24 && Bytes.compare(1, 3, "PNG") == 0)
	{
		std::array<double, 2> Counts{};
		for (size_t Index = 0; Index < 8; ++Index)
		{
			Counts[Index / 4] = Counts[Index / 4] * 256.0 + static_cast<uint8>(Bytes[16 + Index]);
		}
		return Counts;
	}
	const double Side = std::sqrt(static_cast<double>(Bytes.size()) / 2.0);
	const double Known = Ground.sample_type.empty() && Side == std::floor(Side) ? Side : 0.0;
	return {Known, Known};
}

static FString SpellVector(double X, double Y, double Z)
{
	return FString::Printf(TEXT("(%.9g, %.9g, %.9g)"), X, Y, Z);
}

FString DescribeGround(const splinelay::host::SceneGround& Ground, const FString& SceneFile)
{
	const SplinelayVec3& Origin = Ground.origin;
	if (Ground.heightmap.empty())
	{
		const FString Node = Ground.node.empty() ? FString() : ToUnreal("the node " + Ground.node + " of ");
		return FString::Printf(
			TEXT("The ground is not imported. Import %s%s as a static mesh, and place it with the "
				 "Location %s, the Scale %s and the tag SplinelayTerrain. Then press Refresh Ground."),
			*Node, *GetPathBeside(SceneFile, Ground.file), *SpellVector(Origin.x, Origin.y, Origin.z),
			*SpellVector(Ground.scale.x, Ground.scale.y, Ground.scale.z));
	}
	const FString Path = GetPathBeside(SceneFile, Ground.heightmap);
	const auto [Columns, Rows] = CountSamples(Ground, Path);
	if (!Ground.has_height_range || Ground.sample_unit != 0.0)
	{
		return FString::Printf(
			TEXT("The ground is not imported. Make a Landscape of %s, whose unit of height is %.9g cm. It is "
				 "%.9g by %.9g cm, and starts at %s. Then press Refresh Ground."),
			*Path, Ground.sample_unit != 0.0 ? Ground.sample_unit : 100.0, Ground.extent[0], Ground.extent[1],
			*SpellVector(Origin.x, Origin.y, Origin.z));
	}
	// A Landscape's middle grey lies at its Location, and at a Z scale of 1 each centimetre has 128 steps.
	const double Step = (Ground.height_range[1] - Ground.height_range[0]) / WhiteSample;
	const FString Location = SpellVector(Origin.x, Origin.y, Origin.z + Ground.height_range[0] + 32768.0 * Step);
	const FString Scale = Columns > 1.0 && Rows > 1.0
		? SpellVector(Ground.extent[0] / (Columns - 1.0), Ground.extent[1] / (Rows - 1.0), 128.0 * Step)
		: FString::Printf(TEXT("(%.9g / (columns - 1), %.9g / (rows - 1), %.9g)"), Ground.extent[0], Ground.extent[1],
			  128.0 * Step);
	return FString::Printf(
		TEXT(
			"The ground is not imported. In Landscape mode, import %s without resampling. Give the "
			"Landscape actor the Scale %s, and the Location that puts the file's first sample at %s. Then press Refresh Ground."),
		*Path, *Scale, *Location);
}

/** Gives the height at a place of the world. Beyond the grid it is the nearest edge's. */
static double SampleTerrain(const ISplinelayTerrain& Terrain, const FVector& Place)
{
	const FSplinelayTerrainGrid& Grid = Terrain.GetGrid();
	const auto Locate = [&](const FVector& Step, int32 Count)
	{ return FMath::Clamp(((Place - Grid.Origin) | Step) / (Step | Step), 0.0, Count - 1.0); };
	const double Across = Locate(Grid.ColumnStep, Grid.Columns);
	const double Down = Locate(Grid.RowStep, Grid.Rows);
	const int32 Column = FMath::Min(static_cast<int32>(Across), Grid.Columns - 2);
	const int32 Row = FMath::Min(static_cast<int32>(Down), Grid.Rows - 2);
	const auto Along = [&](int32 InRow)
	{
		const double Left = Terrain.GetBaseHeight(Column, InRow);
		return Left + (Terrain.GetBaseHeight(Column + 1, InRow) - Left) * (Across - Column);
	};
	return Along(Row) + (Along(Row + 1) - Along(Row)) * (Down - Row);
}

/** Gives a grid along the world's axes that covers a turned one. */
static FSplinelayTerrainGrid Straighten(const FSplinelayTerrainGrid& Turned)
{
	const FVector Across = Turned.ColumnStep * (Turned.Columns - 1.0);
	const FVector Down = Turned.RowStep * (Turned.Rows - 1.0);
	const FVector Size = Across.GetAbs() + Down.GetAbs();
	const double Cell = FMath::Min(Turned.ColumnStep.Size(), Turned.RowStep.Size());
	FSplinelayTerrainGrid Grid = Turned;
	Grid.Origin = Turned.Origin + (Across + Down - Size) * 0.5;
	Grid.ColumnStep = FVector(Cell, 0.0, 0.0);
	Grid.RowStep = FVector(0.0, Cell, 0.0);
	Grid.Columns = static_cast<int32>(std::ceil(Size.X / Cell - 1e-6)) + 1;
	Grid.Rows = static_cast<int32>(std::ceil(Size.Y / Cell - 1e-6)) + 1;
	return Grid;
}

std::string WriteHeightmap(
	const ISplinelayTerrain& Terrain, splinelay::host::SceneGround& Ground, TArray<FString>& OutWarnings)
{
	const FSplinelayTerrainGrid& Own = Terrain.GetGrid();
	const bool bTurned = !(Own.ColumnStep.X > 0.0 && Own.RowStep.Y > 0.0 && FMath::Abs(Own.ColumnStep.Y) < 1e-9);
	const FSplinelayTerrainGrid Grid = bTurned ? Straighten(Own) : Own;
	std::vector<float> Heights;
	Heights.reserve(static_cast<size_t>(Grid.Columns) * static_cast<size_t>(Grid.Rows));
	for (int32 Row = 0; Row < Grid.Rows; ++Row)
	{
		for (int32 Column = 0; Column < Grid.Columns; ++Column)
		{
			const FVector Place =
				Grid.Origin + Grid.ColumnStep * static_cast<double>(Column) + Grid.RowStep * static_cast<double>(Row);
			Heights.push_back(
				bTurned ? static_cast<float>(SampleTerrain(Terrain, Place)) : Terrain.GetBaseHeight(Column, Row));
		}
	}

	double Lowest = HUGE_VAL;
	double Highest = -HUGE_VAL;
	for (const double Height : Heights)
	{
		Lowest = std::isfinite(Height) ? FMath::Min(Lowest, Height) : Lowest;
		Highest = std::isfinite(Height) ? FMath::Max(Highest, Height) : Highest;
	}
	// The terrain's own step keeps each height exactly.
	constexpr double FinestStep = 1.0 / 1024.0;
	const double Step =
		std::max({Grid.HeightStep, (Highest - Lowest) / WhiteSample, Grid.HeightStep > 0.0 ? 0.0 : FinestStep});
	std::string Bytes;
	Bytes.reserve(2 * Heights.size());
	bool bHasGaps = false;
	for (const double Height : Heights)
	{
		bHasGaps |= !std::isfinite(Height);
		const uint32 Sample = std::isfinite(Height) ? static_cast<uint32>(std::lround((Height - Lowest) / Step)) : 0;
		Bytes += static_cast<char>(Sample & 0xFF);
		Bytes += static_cast<char>(Sample >> 8);
	}
	if (bTurned)
	{
		OutWarnings.Add(TEXT("A scene's heightmap cannot be turned, so the Landscape was resampled."));
	}
	if (bHasGaps)
	{
		OutWarnings.Add(
			TEXT("The parts of the Landscape that are not loaded have its lowest height in the heightmap."));
	}

	Ground.file.clear();
	Ground.node.clear();
	Ground.sample_type.clear();
	Ground.sample_unit = 0.0;
	Ground.scale = {1.0, 1.0, 1.0};
	Ground.origin = ToLibrary(Grid.Origin);
	Ground.columns = static_cast<uint32>(Grid.Columns);
	Ground.rows = static_cast<uint32>(Grid.Rows);
	Ground.extent[0] = Grid.ColumnStep.X * (Grid.Columns - 1);
	Ground.extent[1] = Grid.RowStep.Y * (Grid.Rows - 1);
	Ground.has_height_range = 1;
	Ground.height_range[0] = Lowest;
	Ground.height_range[1] = Lowest + WhiteSample * Step;
	return Bytes;
}
} // namespace Splinelay
