#include "SplinelayLandscapeTerrain.h"

#include "Engine/World.h"
#include "Landscape.h"
#include "SplinelayEditLayer.h"
#include "SplinelayLandscapeUnits.h"

bool FSplinelayLandscapeTerrain::FContent::IsEmptyAt(int32 Index) const
{
	return Heights[Index] == Splinelay::LandscapeUnits::Zero &&
		!Weights.ContainsByPredicate([Index](const TArray<uint8>& OfTarget) { return OfTarget[Index] != 0; });
}

FSplinelayLandscapeTerrain::FSplinelayLandscapeTerrain(UWorld& InWorld) : World(&InWorld)
{
}

bool FSplinelayLandscapeTerrain::IsCurrent() const
{
	return Survey.IsSameAs(FSplinelayLandscapeSurvey(World.Get()));
}

bool FSplinelayLandscapeTerrain::Read()
{
	const FSplinelayLandscapeSurvey Last = Survey;
	Survey = FSplinelayLandscapeSurvey(World.Get());
	Base.Empty();
	Loaded = {};
	MissingPaints.Empty();
	ClippedTiles.clear();
	bLayerWasRefused = false;
	ALandscape* Landscape = Survey.Landscape.Get();
	if (Landscape != Last.Landscape.Get())
	{
		Shaped = {};
	}
	if (!Landscape)
	{
		return false;
	}
	// An actor stops shaping when a part of the Landscape under it is unloaded, and that is no deletion.
	bRestoresNothing = bRestoresNothing || Survey.ComponentCount < Last.ComponentCount;
	bIsFirstWrite = true;

	const FSplinelayEditLayer Layer(*Landscape);
	const TArray<uint16> Changes = Layer.ReadHeights(Survey.Extent);
	Base = Layer.ReadMergedHeights(Survey.Extent);
	for (int32 Index = 0; Index < Base.Num(); ++Index)
	{
		Base[Index] = Splinelay::LandscapeUnits::ToBase(Base[Index], Changes[Index], Layer.GetAlpha());
	}
	Loaded = Survey.FindLoadedSamples();
	return true;
}

const FSplinelayTerrainGrid& FSplinelayLandscapeTerrain::GetGrid() const
{
	return Survey.Grid;
}

float FSplinelayLandscapeTerrain::GetBaseHeight(int32 Column, int32 Row) const
{
	const int32 Index = Row * Survey.Grid.Columns + Column;
	return Loaded[Index] ? Splinelay::LandscapeUnits::ToCentimetres(Base[Index], Survey.Grid.HeightStep) : NAN;
}

void FSplinelayLandscapeTerrain::NoteUnloadedActor()
{
	bRestoresNothing = true;
}

void FSplinelayLandscapeTerrain::Write(const TArray<FSplinelayShapedTile>& Tiles, const TArray<FString>& PaintNames)
{
	bMayHaveUnloadedActors = World.Get()->IsPartitionedWorld() || !World.Get()->GetStreamingLevels().IsEmpty();
	FTargets Paints;
	MissingPaints.Reset();
	for (const FString& Name : PaintNames)
	{
		Paints.Add(Survey.FindTarget(Name));
		if (!Paints.Last())
		{
			MissingPaints.Add(Name);
		}
	}

	FSplinelayEditLayer Layer(*Survey.Landscape.Get());
	const FTargets Targets = Survey.GetTargets();
	std::set<FTileKey> Reached;
	for (const FSplinelayShapedTile& Tile : Tiles)
	{
		Reached.insert({Tile.Window.Row, Tile.Window.Column});
		WriteContent(Layer, Tile.Window, Targets, ToContent(Tile, Paints, Targets));
	}
	if (bIsFirstWrite && Layer.Exists())
	{
		ClearOtherTiles(Layer, Targets, Reached);
	}
	// A layer that was just created is no reason to read the base again.
	Survey.Layer = Layer.GetGuid();
	bIsFirstWrite = bRestoresNothing = false;
}

TArray<FString> FSplinelayLandscapeTerrain::GetWarnings() const
{
	TArray<FString> Warnings;
	ALandscape* Landscape = Survey.Landscape.Get();
	if (!Survey.Problem.IsEmpty())
	{
		Warnings.Add(Survey.Problem);
	}
	if (bLayerWasRefused)
	{
		Warnings.Add(TEXT("Land: the Landscape is not shaped, since it cannot get the edit layer Splinelay. "
						  "Turn on its Enable Edit Layers or delete a layer, and press Refresh Ground."));
	}
	if (Landscape && FSplinelayEditLayer(*Landscape).HasLayersAbove())
	{
		Warnings.Add(TEXT("Land: another edit layer lies above Splinelay, and may override it. "
						  "Move Splinelay to the top, and press Refresh Ground."));
	}
	for (const FString& Name : MissingPaints)
	{
		Warnings.Add(FString::Printf(
			TEXT("Land: the Landscape has no target layer %s with a layer info. Add it, and press Refresh Ground."),
			*Name));
	}
	if (!ClippedTiles.empty())
	{
		const auto [Row, Column] = *ClippedTiles.begin();
		const FSplinelayTerrainGrid& Grid = Survey.Grid;
		constexpr double ToMiddle = FSplinelayTerrainGrid::TileSide / 2.0;
		const FVector Near = Grid.Origin + Grid.ColumnStep * (Column + ToMiddle) + Grid.RowStep * (Row + ToMiddle);
		Warnings.Add(FString::Printf(
			TEXT("Land: near X %.0f, Y %.0f the earthworks are beyond the Landscape's heights. Raise its Z scale."),
			Near.X, Near.Y));
	}
	return Warnings;
}

FSplinelayTerrainWindow FSplinelayLandscapeTerrain::ToVertices(const FSplinelayTerrainWindow& Window) const
{
	return {Survey.Extent.Column + Window.Column, Survey.Extent.Row + Window.Row, Window.Columns, Window.Rows};
}

FSplinelayLandscapeTerrain::FContent FSplinelayLandscapeTerrain::MakeEmptyContent(
	const FSplinelayTerrainWindow& Window, const FTargets& Targets) const
{
	TArray<uint8> NoWeights;
	NoWeights.Init(0, Window.Columns * Window.Rows);
	FContent Content;
	Content.Heights.Init(Splinelay::LandscapeUnits::Zero, NoWeights.Num());
	Content.Weights.Init(NoWeights, Targets.Num());
	return Content;
}

FSplinelayLandscapeTerrain::FContent FSplinelayLandscapeTerrain::ReadContent(
	const FSplinelayEditLayer& Layer, const FSplinelayTerrainWindow& Window, const FTargets& Targets) const
{
	FContent Content;
	Content.Heights = Layer.ReadHeights(ToVertices(Window));
	for (ULandscapeLayerInfoObject* Target : Targets)
	{
		Content.Weights.Add(Layer.ReadWeights(ToVertices(Window), *Target));
	}
	return Content;
}

FSplinelayLandscapeTerrain::FContent FSplinelayLandscapeTerrain::ToContent(
	const FSplinelayShapedTile& Tile, const FTargets& Paints, const FTargets& Targets)
{
	const FSplinelayTerrainWindow& Window = Tile.Window;
	FContent Content = MakeEmptyContent(Window, Targets);
	Content.bIncomplete = Tile.bIncomplete;
	TArray<int32> TargetOfPaint;
	for (const ULandscapeLayerInfoObject* Paint : Paints)
	{
		TargetOfPaint.Add(
			Targets.IndexOfByPredicate([Paint](const ULandscapeLayerInfoObject* Target) { return Target == Paint; }));
	}
	ClippedTiles.erase({Window.Row, Window.Column});
	for (int32 Index = 0; Index < Tile.Heights.Num(); ++Index)
	{
		const int32 InGrid =
			(Window.Row + Index / Window.Columns) * Survey.Grid.Columns + Window.Column + Index % Window.Columns;
		if (!Loaded[InGrid])
		{
			continue;
		}
		const Splinelay::LandscapeUnits::FChange Change =
			Splinelay::LandscapeUnits::ToChange(Tile.Heights[Index], Base[InGrid], Survey.Grid.HeightStep);
		Content.Heights[Index] = Change.InLayer;
		if (Change.bIsClipped)
		{
			ClippedTiles.insert({Window.Row, Window.Column});
		}
		Content.Weights.Last()[Index] = Tile.Holes[Index] != 0 ? 255 : 0;
		// Unreal's names ignore case, so two paints may have one target.
		for (int32 Paint = 0; Paint < Paints.Num(); ++Paint)
		{
			if (TargetOfPaint[Paint] != INDEX_NONE)
			{
				uint8& Weight = Content.Weights[TargetOfPaint[Paint]][Index];
				Weight = FMath::Max(Weight, Tile.Weights[Paint][Index]);
			}
		}
	}
	return Content;
}

void FSplinelayLandscapeTerrain::WriteContent(
	FSplinelayEditLayer& Layer, const FSplinelayTerrainWindow& Window, const FTargets& Targets, FContent Wanted)
{
	const FSplinelayTerrainWindow Vertices = ToVertices(Window);
	const FContent Held = ReadContent(Layer, Window, Targets);
	for (int32 Index = 0; bMayHaveUnloadedActors && Index < Held.Heights.Num(); ++Index)
	{
		const bool bIsShaped = !Wanted.IsEmptyAt(Index);
		if (!bIsShaped && Held.IsEmptyAt(Index))
		{
			continue;
		}
		const bool bWasShaped =
			Shaped.Exchange(Vertices.Column + Index % Window.Columns, Vertices.Row + Index / Window.Columns, bIsShaped);
		if (!bIsShaped && (!bWasShaped || bRestoresNothing))
		{
			Wanted.Heights[Index] = Held.Heights[Index];
			for (int32 Target = 0; Target < Targets.Num(); ++Target)
			{
				Wanted.Weights[Target][Index] = Held.Weights[Target][Index];
			}
		}
	}

	if (Wanted.bIncomplete && bMayHaveUnloadedActors)
	{
		return;
	}
	// Only what differs is written, so that opening a level leaves nothing to save.
	if (Wanted.Heights != Held.Heights && !Layer.WriteHeights(Vertices, Wanted.Heights))
	{
		bLayerWasRefused = true;
	}
	for (int32 Target = 0; Target < Targets.Num(); ++Target)
	{
		if (Wanted.Weights[Target] != Held.Weights[Target] &&
			!Layer.WriteWeights(Vertices, *Targets[Target], Wanted.Weights[Target]))
		{
			bLayerWasRefused = true;
		}
	}
}

void FSplinelayLandscapeTerrain::ClearOtherTiles(
	FSplinelayEditLayer& Layer, const FTargets& Targets, const std::set<FTileKey>& Reached)
{
	constexpr int32 Side = FSplinelayTerrainGrid::TileSide;
	const FSplinelayTerrainGrid& Grid = Survey.Grid;
	for (int32 Row = 0; Row < Grid.Rows; Row += Side)
	{
		for (int32 Column = 0; Column < Grid.Columns; Column += Side)
		{
			if (Reached.count({Row, Column}) == 0)
			{
				const FSplinelayTerrainWindow Window{
					Column, Row, FMath::Min(Side, Grid.Columns - Column), FMath::Min(Side, Grid.Rows - Row)};
				WriteContent(Layer, Window, Targets, MakeEmptyContent(Window, Targets));
			}
		}
	}
}
