#include "Country.h"

IModuleInterface& StandInLoadSplinelayLandscape();

static void GiveRoadLoft(ASplinelayActor& Actor)
{
	FSplinelayLoft& Loft = Actor.Lofts.AddDefaulted_GetRef();
	Loft.Profile.SetNum(2);
	Loft.Profile[0].Position = {-400, 0};
	Loft.Profile[1].Position = {400, 0};
}

FCountry::FCountry() : World(Actor->GetWorld()), Landscape(World->SpawnActor<ALandscape>())
{
	StandInLoadSplinelayLandscape();
	Landscape->StandInTransform = {FQuat::Identity, {0, 0, 0}, {100, 100, 100}};
	for (int32 Index = 0; Index < 16; ++Index)
	{
		Landscape->StandInInfo.XYtoComponentMap.Add({Index % 4 - 1, Index / 4 - 1}, nullptr);
	}
	Landscape->CreateLayer(L"Layer");
	SetPoints({{1000, 3000, 0}, {17000, 3000, 0}});
	GiveRoadLoft(*Actor);
}

FCountry::FCountry(const FLevel& Road, ALandscape* InLandscape)
	: FLevel(Road), World(Actor->GetWorld()), Landscape(InLandscape)
{
}

FCountry::~FCountry()
{
	// Later tests are spared this world's frames.
	World->DestroyWorld(false);
	RunUntilIdle();
}

void FCountry::Sculpt(const FRelief& Relief) const
{
	const FTransform& ToWorld = Landscape->StandInTransform;
	Landscape->StandInInfo.StandInVisit(-63, -63, 189, 189,
		[&](int32 X, int32 Y, int32)
		{
			const FVector At = ToWorld.TransformPosition(FVector(X, Y, 0));
			Landscape->StandInLayer(0).StandInHeights[StandIn::ToVertex(X, Y)] =
				static_cast<uint16>(32768 + std::round((Relief(At.X, At.Y) - At.Z) * 128 / ToWorld.GetScale3D().Z));
		});
	Landscape->bStandInMergeIsDue = true;
	Landscape->ForceUpdateLayersContent();
}

FLevel FCountry::AddRoad(const TArray<FVector>& Points) const
{
	FLevel Road(World);
	Road.SetPoints(Points);
	GiveRoadLoft(*Road.Actor);
	Road.Actor->Land.bShapeTerrain = true;
	Finish(Road);
	return Road;
}

void FCountry::Finish(FLevel& Level)
{
	Level.Commit();
	RunUntilIdle();
}

FCountry FCountry::Reopen() const
{
	UWorld* Other = UWorld::CreateWorld(EWorldType::Editor, false);
	Other->bStandInPartitioned = World->bStandInPartitioned;
	ALandscape* Loaded = Other->SpawnActor<ALandscape>();
	Loaded->StandInTransform = Landscape->StandInTransform;
	Loaded->StandInInfo.XYtoComponentMap = Landscape->StandInInfo.XYtoComponentMap;
	Loaded->StandInInfo.Layers = Landscape->StandInInfo.Layers;
	Loaded->StandInMerged = GetMerged();
	for (const auto& Layer : Landscape->StandInLayers)
	{
		Loaded->StandInLayers.Add(std::make_shared<ULandscapeEditLayerBase>(*Layer));
	}
	return {CopyInto(Other), Loaded};
}

const std::vector<uint16>& FCountry::GetMerged() const
{
	Landscape->ForceUpdateLayersContent();
	return Landscape->StandInMerged;
}

double FCountry::GetHeight(int32 X, int32 Y) const
{
	const double Local = (GetMerged()[StandIn::ToVertex(X, Y)] - 32768) / 128.0;
	return Landscape->StandInTransform.TransformPosition(FVector(X, Y, Local)).Z;
}

FLandscapeLayer& FCountry::GetLayer() const
{
	REQUIRE(Landscape->GetLayerIndex(L"Splinelay") != INDEX_NONE);
	return Landscape->StandInLayer(Landscape->GetLayerIndex(L"Splinelay"));
}

bool HasWarning(const FLevel& Level, const std::string& Part)
{
	return Level.Actor->Warnings.ContainsByPredicate(
		[&](const FString& Text) { return ToText(Text).find(Part) != std::string::npos; });
}
