#include "SplinelayLandscapeSurvey.h"

#include "Engine/World.h"
#include "EngineUtils.h"
#include "Landscape.h"
#include "LandscapeInfo.h"
#include "LandscapeLayerInfoObject.h"
#include "LandscapeProxy.h"
#include "SplinelayEditLayer.h"
#include "SplinelayLandscapeUnits.h"

namespace Splinelay
{
/** Gives the world's only Landscape, or of several the only one with the tag. */
static ALandscape* FindLandscape(UWorld* World, FString& OutProblem)
{
	static const FName TerrainTag(TEXT("SplinelayTerrain"));
	TArray<ALandscape*> Found;
	if (World)
	{
		for (TActorIterator<ALandscape> It(World); It; ++It)
		{
			Found.Add(*It);
		}
	}
	if (Found.IsEmpty())
	{
		OutProblem = TEXT("Land: the level has no Landscape to shape. A mesh as ground cannot be shaped.");
		return nullptr;
	}
	if (Found.Num() > 1)
	{
		Found.RemoveAll([](const ALandscape* Landscape) { return !Landscape->ActorHasTag(TerrainTag); });
	}
	if (Found.Num() != 1)
	{
		OutProblem = TEXT("Land: the level has several Landscapes. Give the tag SplinelayTerrain to the one to shape.");
		return nullptr;
	}
	return Found[0];
}
} // namespace Splinelay

FSplinelayLandscapeSurvey::FSplinelayLandscapeSurvey(UWorld* World)
{
	ALandscape* Found = Splinelay::FindLandscape(World, Problem);
	if (!Found)
	{
		return;
	}
	const auto Refuse = [&](const TCHAR* Why)
	{ Problem = FString::Printf(TEXT("Land: %s cannot be shaped, since %s."), *Found->GetActorNameOrLabel(), Why); };

	const ULandscapeInfo* Info = Found->GetLandscapeInfo();
	int32 LastColumn = 0;
	int32 LastRow = 0;
	if (!Info || !Info->GetLandscapeExtent(Extent.Column, Extent.Row, LastColumn, LastRow))
	{
		Refuse(TEXT("no part of it is loaded"));
		return;
	}
	Extent.Columns = LastColumn - Extent.Column + 1;
	Extent.Rows = LastRow - Extent.Row + 1;
	// Lending a base takes 6 bytes for each vertex, so this many take 1.6 GB.
	constexpr int64 MostSamples = int64{16385} * 16385;
	if (int64{Extent.Columns} * Extent.Rows > MostSamples)
	{
		Refuse(TEXT("its loaded part spans more than 16,385 by 16,385 vertices; unload the rest"));
		return;
	}
	const FTransform ToWorld = Found->LandscapeActorToWorld();
	const std::optional<FSplinelayTerrainGrid> Placed = Splinelay::LandscapeUnits::MakeGrid(ToWorld, Extent);
	if (!Placed)
	{
		Refuse(TEXT("it is tilted, or its scale is not positive"));
		return;
	}
	Landscape = Found;
	Grid = *Placed;
	ComponentCount = Info->XYtoComponentMap.Num();
	Layer = FSplinelayEditLayer(*Found).GetGuid();
}

bool FSplinelayLandscapeSurvey::IsSameAs(const FSplinelayLandscapeSurvey& Other) const
{
	const bool bSameGrid = Grid.Columns == Other.Grid.Columns && Grid.Rows == Other.Grid.Rows &&
		Grid.Origin == Other.Grid.Origin && Grid.ColumnStep == Other.Grid.ColumnStep &&
		Grid.RowStep == Other.Grid.RowStep && Grid.HeightStep == Other.Grid.HeightStep;
	return bSameGrid && Landscape.Get() == Other.Landscape.Get() && Problem == Other.Problem &&
		ComponentCount == Other.ComponentCount && Layer == Other.Layer;
}

std::vector<bool> FSplinelayLandscapeSurvey::FindLoadedSamples() const
{
	const ULandscapeInfo& Info = *Landscape.Get()->GetLandscapeInfo();
	const int32 Side = Info.ComponentSizeQuads;
	std::vector<bool> Loaded(static_cast<size_t>(Extent.Columns) * Extent.Rows);
	for (int32 Top = 0; Top + Side < Extent.Rows; Top += Side)
	{
		for (int32 Left = 0; Left + Side < Extent.Columns; Left += Side)
		{
			if (!Info.XYtoComponentMap.Contains(FIntPoint((Extent.Column + Left) / Side, (Extent.Row + Top) / Side)))
			{
				continue;
			}
			for (int32 Row = Top; Row <= Top + Side; ++Row)
			{
				std::fill_n(Loaded.begin() + (int64{Row} * Extent.Columns + Left), Side + 1, true);
			}
		}
	}
	return Loaded;
}

TArray<ULandscapeLayerInfoObject*> FSplinelayLandscapeSurvey::GetTargets() const
{
	TArray<ULandscapeLayerInfoObject*> Targets;
	for (const FLandscapeInfoLayerSettings& Settings : Landscape.Get()->GetLandscapeInfo()->Layers)
	{
		ULandscapeLayerInfoObject* Target = Settings.LayerInfoObj;
		if (Target && Target != ALandscapeProxy::VisibilityLayer)
		{
			Targets.Add(Target);
		}
	}
	Targets.Add(ALandscapeProxy::VisibilityLayer);
	return Targets;
}

ULandscapeLayerInfoObject* FSplinelayLandscapeSurvey::FindTarget(const FString& Name) const
{
	return Landscape.Get()->GetLandscapeInfo()->GetLayerInfoByName(FName(*Name));
}
