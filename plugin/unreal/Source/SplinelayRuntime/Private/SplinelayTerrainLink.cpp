#include "SplinelayTerrainLink.h"

#include "Engine/World.h"
#include "SplinelayConvert.h"
#include "SplinelayLanding.h"

static_assert(FSplinelayTerrainGrid::TileSide == SPLINELAY_TERRAIN_TILE_SIDE);

namespace Splinelay
{
splinelay::host::Status LendBase(const ISplinelayTerrain& Terrain, const splinelay::host::Level& Level)
{
	const FSplinelayTerrainGrid& Grid = Terrain.GetGrid();
	std::vector<float> Heights;
	Heights.reserve(static_cast<size_t>(Grid.Columns) * static_cast<size_t>(Grid.Rows));
	for (int32 Row = 0; Row < Grid.Rows; ++Row)
	{
		for (int32 Column = 0; Column < Grid.Columns; ++Column)
		{
			Heights.push_back(Terrain.GetBaseHeight(Column, Row));
		}
	}
	return Level.set_terrain({static_cast<uint32>(Grid.Columns), static_cast<uint32>(Grid.Rows), ToLibrary(Grid.Origin),
								 ToLibrary(Grid.ColumnStep), ToLibrary(Grid.RowStep)},
		MoveTemp(Heights));
}

static FSplinelayShapedTile ReadTile(const splinelay::host::ShapedTile& From)
{
	FSplinelayShapedTile Tile;
	Tile.Window = {static_cast<int32>(From.window.column), static_cast<int32>(From.window.row),
		static_cast<int32>(From.window.columns), static_cast<int32>(From.window.rows)};
	Tile.Heights = ToUnreal(From.heights);
	Tile.Holes = ToUnreal(From.holes);
	for (size_t Paint = 0; Paint < From.paint_count(); ++Paint)
	{
		Tile.Weights.Add(ToUnreal(From.weights_of(Paint)));
	}
	return Tile;
}

static FBox GetTileBounds(const FSplinelayTerrainGrid& Grid, const splinelay::host::TerrainWindow& Window)
{
	const FVector First = Grid.Origin + Grid.ColumnStep * static_cast<double>(Window.column) +
		Grid.RowStep * static_cast<double>(Window.row);
	const FVector Across = Grid.ColumnStep * static_cast<double>(Window.columns);
	const FVector Down = Grid.RowStep * static_cast<double>(Window.rows);
	FBox Bounds{First, First};
	for (const FVector& Corner : {First + Across, First + Down, First + Across + Down})
	{
		Bounds = Unite(Bounds, FBox{Corner, Corner});
	}
	return Bounds;
}
} // namespace Splinelay

void FSplinelayTerrainLink::Open(UWorld& World)
{
	if (!Terrain && Maker)
	{
		Terrain = Maker(World);
	}
}

TArray<FString> FSplinelayTerrainLink::GetWarnings() const
{
	TArray<FString> Warnings = Terrain ? Terrain->GetWarnings() : TArray<FString>();
	if (!Error.IsEmpty())
	{
		Warnings.Add(Error);
	}
	return Warnings;
}

void FSplinelayTerrainLink::NoteUnloadedActor()
{
	if (bLent)
	{
		Terrain->NoteUnloadedActor();
		bOwesWrite = true;
	}
}

bool FSplinelayTerrainLink::Lend(const splinelay::host::Level& Level)
{
	if (!Terrain || (bBaseIsRead && Terrain->IsCurrent()))
	{
		return false;
	}
	bBaseIsRead = true;
	IncompleteTiles.clear();
	const bool bFound = Terrain->Read();
	const splinelay::host::Status Status = bFound ? Splinelay::LendBase(*Terrain, Level) : splinelay::host::Status();
	Error = Splinelay::ToUnreal(Status.message);
	if (bLent && !(bFound && Status.ok()))
	{
		Level.remove_terrain();
	}
	bOwesWrite = bLent = bFound && Status.ok();
	return true;
}

std::vector<splinelay::host::TerrainWindow> FSplinelayTerrainLink::ListCompletedTiles(
	const TFunctionRef<bool(const FBox&)>& LacksRoads) const
{
	std::vector<splinelay::host::TerrainWindow> Windows;
	for (const auto& Entry : IncompleteTiles)
	{
		if (!LacksRoads(Splinelay::GetTileBounds(Terrain->GetGrid(), Entry.second)))
		{
			Windows.push_back(Entry.second);
		}
	}
	return Windows;
}

bool FSplinelayTerrainLink::Flush(
	const splinelay::host::Level& Level, bool bAfterEdit, const TFunctionRef<bool(const FBox&)>& LacksRoads)
{
	if (!bLent || !Terrain->IsCurrent())
	{
		return false;
	}
	splinelay::host::Status Status;
	splinelay::host::TerrainUpdate Update = Level.take_terrain_update(Status);
	for (const splinelay::host::ShapedTile& Tile : Update.tiles)
	{
		IncompleteTiles.erase({Tile.window.row, Tile.window.column});
	}
	if (Status.ok() && std::exchange(bDoubtsIncompleteTiles, false) && !IncompleteTiles.empty())
	{
		for (splinelay::host::ShapedTile& Tile :
			Level.shape_terrain(ListCompletedTiles(LacksRoads), Update.paint_names, Status))
		{
			IncompleteTiles.erase({Tile.window.row, Tile.window.column});
			Update.tiles.push_back(MoveTemp(Tile));
		}
	}
	if (Status.ok() && Update.is_empty() && !bOwesWrite)
	{
		return false;
	}
	Error = Splinelay::ToUnreal(Status.message);
	if (Status.ok())
	{
		TArray<FSplinelayShapedTile> Tiles;
		for (const splinelay::host::ShapedTile& Tile : Update.tiles)
		{
			Tiles.Add(Splinelay::ReadTile(Tile));
			if (!bAfterEdit && LacksRoads(Splinelay::GetTileBounds(Terrain->GetGrid(), Tile.window)))
			{
				Tiles.Last().bIncomplete = true;
				IncompleteTiles[{Tile.window.row, Tile.window.column}] = Tile.window;
			}
		}
		TArray<FString> PaintNames;
		for (const std::string& Name : Update.paint_names)
		{
			PaintNames.Add(Splinelay::ToUnreal(Name));
		}
		Terrain->Write(Tiles, PaintNames);
		bOwesWrite = false;
	}
	return true;
}

void FSplinelayTerrainLink::Close(const splinelay::host::Level& Level)
{
	if (bLent)
	{
		Level.remove_terrain();
	}
	*this = FSplinelayTerrainLink();
}
