// Whole scenes, from the command into a level and back.
#include "Country.h"
#include "Stage.h"
#include "Town.h"

#include "SplinelaySceneActor.h"
#include "SplinelayTerrain.h"
#include "splinelay/host/scene_file.h"

#include <fstream>

IModuleInterface& StandInLoadSplinelayLandscape();

/** The village's ground as the command divides it. It is larger than a stand-in Landscape. */
class FVillageTerrain : public ISplinelayTerrain
{
public:
	FVillageTerrain()
	{
		const std::string Scene = FStage::Write("hill.toml",
			"ground = { heightmap = '" EXAMPLES "/meshes/village.png', size = [270, 160], height_range = [0, 65535] }");
		static const int Status =
			std::system(("splinelay build '" + Scene + "' --heightmap hill.r16 2>/dev/null").c_str());
		REQUIRE(Status == 0);
		std::vector<float> Samples;
		std::ifstream Stream("hill.r16", std::ios::binary);
		for (uint16 Sample = 0; Stream.read(reinterpret_cast<char*>(&Sample), sizeof(Sample));)
		{
			Samples.push_back(Sample);
		}
		splinelay::host::SceneGround Ground;
		Ground.extent[0] = 27000;
		Ground.extent[1] = 16000;
		Ground.has_height_range = 1;
		Ground.height_range[1] = 1.5625;
		Ground.cell_size = 100;
		Heights = Ground.terrain({}, 136, Samples).heights;
	}

	bool IsCurrent() const override { return true; }
	bool Read() override { return true; }
	const FSplinelayTerrainGrid& GetGrid() const override { return Grid; }
	float GetBaseHeight(int32 Column, int32 Row) const override { return Heights.at(Row * Grid.Columns + Column); }
	void NoteUnloadedActor() override {}
	void Write(const TArray<FSplinelayShapedTile>& Tiles, const TArray<FString>& PaintNames) override {}
	TArray<FString> GetWarnings() const override { return {}; }

private:
	FSplinelayTerrainGrid Grid{271, 161, {0, 0, 0}, {100, 0, 0}, {0, 100, 0}, 1.5625 / 2};
	std::vector<float> Heights;
};

static bool Says(const FSplinelaySceneResult& Result, const std::string& Part)
{
	return JoinMessages(Result).find(Part) != std::string::npos;
}

static std::string& GetFile(const std::string& Path) { return IFileManager::Get().StandInFiles[StandIn::Widen(Path)]; }

template <typename T> static std::vector<T*> ListActors(const UWorld* World)
{
	std::vector<T*> Actors;
	for (TActorIterator<T> It(World); It; ++It)
	{
		Actors.insert(Actors.begin(), *It);
	}
	return Actors;
}

TEST_CASE_FIXTURE(FStage, "scenes: the village is imported and exported with the command's layout")
{
	// The module puts its own terrain back, also after a failure.
	const std::shared_ptr<IModuleInterface> Landscapes(
		&StandInLoadSplinelayLandscape(), [](IModuleInterface* Module) { Module->StartupModule(); });
	Splinelay::SetTerrainMaker(
		[](UWorld&) -> std::unique_ptr<ISplinelayTerrain> { return std::make_unique<FVillageTerrain>(); });
	Load(EXAMPLES "/styles/village_street.toml");
	Load(EXAMPLES "/meshes/village.png");
	const std::string Scene = Load(EXAMPLES "/village.toml");
	const nlohmann::json Report = LayOut(Scene);
	AddAssets(Report, {"asphalt", "tarmac", "stone", "cobbles"});
	// A tree stands by its trunk and a house by its walls, so boxes will not do.
	TakeTriangles(EXAMPLES "/meshes/trees.glb");
	TakeTriangles(EXAMPLES "/meshes/road.glb");
	TakeTriangles(EXAMPLES "/meshes/country.glb");

	const FSplinelaySceneResult Result = Import(Scene);
	REQUIRE_MESSAGE(Result.Messages.Num() == 1, JoinMessages(Result));
	// The file's 136 by 81 samples are 2 m apart, and its 1,024 m are twice a Landscape's usual range.
	CHECK((Says(Result, "meshes/village.png") && Says(Result, "(200, 200, 200)") && Says(Result, "(0, 0, 51200)")));
	const std::vector<ASplinelayActor*> Actors = ListActors<ASplinelayActor>(World);
	CHECK((Actors[0]->Preset == Actors[1]->Preset && Actors[0]->Preset != Actors[3]->Preset));
	ExpectShown(Report);
	ExpectSameLayout(LayOut(Export("with_terrain.toml")), Report);

	// Without a terrain, the export names the scene's own heightmap and texture from its new folder.
	Splinelay::SetTerrainMaker(nullptr);
	const std::string Copy = Export("deep/er/village.toml");
	ExpectSameLayout(LayOut(Copy), Report);
	CHECK(GetFile(Copy).find("examples/meshes/asphalt.png\"") != std::string::npos);
	CHECK(GetFile(Copy).find("grass = { color") != std::string::npos);
	CHECK(GetFile(Copy).find("[presets.village_street") != std::string::npos);
}

TEST_CASE_FIXTURE(FStage, "scenes: the circuit's attached ends are imported and exported")
{
	const std::string Scene = Load(EXAMPLES "/circuit.toml");
	const nlohmann::json Report = LayOut(Scene);
	AddAssets(Report, {"tarmac", "line", "kerb"});
	const FSplinelaySceneResult Result = Import(Scene);
	CHECK((Says(Result, "the node island of ") && Says(Result, "the Scale (2, 2, 1)")));
	ExpectShown(Report);
	ExpectSameLayout(LayOut(Export("circuit.toml")), Report);
}

/** It has what a spline component cannot hold, and what the actor has other defaults for. */
static const std::string FarmScene = R"(format = 2
	traffic = "left"
	scatter = [[100, 50, 0]]
	meshes = { panel.box = [200, 10, 120], post = { box = [20, 20, 150], pivot = "base" }, spare.box = [1, 2, 3] }
	junctions = [{ near = [3000, 9000, 0], kerb_radius = 250, material = "gold" }]

	[presets.fence]
	channels.width = 10
	zones.bends = { radius_below = "30m" }
	layers = [
		{ mesh = "spare", enabled = false },
		{ mesh = "post", mode = "line", step = 150, restart = "point", random.rotation.yaw = [0, 90] },
		{ name = "panels", mesh = "panel", except = "gate", drives = [{ channel = "width" }] },
		{ name = "marks", mesh = "post", mode = "line", only = "bends", fit = "auto", step = 400 },
	]

	[[splines]]
	preset = "fence"
	seed = 7
	distance = "unreal"
	distance_scale = 1.5
	transform = { position = [500, -300, 40], rotation = { yaw = 30, pitch = 5 }, scale = [1, 2, 1] }
	points = [
		{ position = [0, 0, 0], id = 5 },
		{ position = [1000, 0, 100], type = "smooth", roll = 40, scale = [1, 2, 1.5] },
		{ position = [1200, 300, 100], type = "smooth", roll = 250 },
		{ position = [3000, 500, 0], type = "linear", arrive = [900, -700, 0], up = [0, 1, 2], roll = 250 },
		[4000, 900, 0],
		{ position = [5000, 0, 0], arrive = [500, 0, 0], leave = [0, -900, 0] },
		[5000, -2000, 300],
	]
	zones.gate = [{ from = { point = 5, plus = 300 }, length = 400 }]
	channels.width = [{ at = 0, value = 0 }, { at = "100%", value = 200 }]
	overrides = [
		{ layer = 0, section = 5, ordinal = 1, mesh = "panel", materials = ["gold"], offset = [0, 70, 0] },
		{ layer = "panels", ordinal = 0, hidden = true },
	]
	engine.godot.visible = "false"

	[[splines]]
	name = "spur"
	preset = "fence"
	orientation = "transport"
	points = [[0, 0, 0], [300, 900, 200], [0, 1800, 0]]
	start_on = { spline = "spline_0", at = "10%" }

	[presets.lane]
	road = true
	shape = { kind = "round", radius = "10m" }
	lofts = [{ profile = [[-300, 0], [300, 0]] }]

	[[splines]]
	name = "east"
	preset = "lane"
	point_type = "linear"
	points = [[0, 9000, 0], { position = [7000, 9000, 0], radius = "15m", pinned = true }, [7000, 14000, 0]]

	[[splines]]
	name = "south"
	preset = "lane"
	points = [[3000, 6000, 0], [3000, 12000, 0]]

	[[splines]]
	name = "pond"
	closed = true
	points = [[500, -5500, 0], [1500, -5500, 0], [1000, -4500, 0]]

	[[splines]]
	name = "wood"
	closed = true
	point_type = "linear"
	points = [[0, -6000, 0], [2000, -6000, 0], [2000, -4000, 0], [0, -4000, 0]]
	fills = [
		{ kind = "rows", mesh = "post", enabled = false },
		{ kind = "scatter", mesh = "post", spacing = 300, holes = ["pond"] },
		{ name = "bushes", kind = "scatter", mesh = "panel", spacing = 500 },
	]
)";

TEST_CASE_FIXTURE(FStage, "scenes: rolls, tangents, ids, overrides and holes outlast an import, a save and an export")
{
	const std::string Scene = Write("farm.toml", FarmScene);
	const nlohmann::json Report = LayOut(Scene);
	AddAssets(Report, {"gold"});
	const FSplinelaySceneResult Result = Import(Scene);
	CHECK(JoinMessages(Result) == "");
	ExpectShown(Report);
	const std::string Copy = Export("farm_again.toml");
	ExpectSameLayout(LayOut(Copy), Report);
	for (const char* Kept : {"engine.godot.visible", "enabled = false", "pinned = true"})
	{
		CHECK_MESSAGE(GetFile(Copy).find(Kept) != std::string::npos, Kept);
	}

	// A load has only the saved properties. The copies' ends and holes are pointed at each other, as a load does.
	FStage Loaded;
	std::map<const AActor*, ASplinelayActor*> Copies;
	for (const ASplinelayActor* Actor : ListActors<ASplinelayActor>(World))
	{
		FLevel Saved(UWorld::CreateWorld(EWorldType::Editor, false));
		Saved.Actor = const_cast<ASplinelayActor*>(Actor);
		ASplinelayActor* Own = Copies[Actor] = Saved.CopyInto(Loaded.World).Actor;
		Own->SetActorLabel(Actor->GetActorNameOrLabel());
		Own->StartOn.Target = Copies[Own->StartOn.Target.Get()];
		for (FSplinelayHole& Hole : Own->Holes)
		{
			Hole.Target = Copies[Hole.Target.Get()];
		}
		Loaded.World->StandInSpawned.emplace_back(Own);
	}
	CopyInto(*ListActors<ASplinelayJunctionActor>(World).at(0), Loaded.World);
	auto* Keeper = NewObject<ASplinelaySceneActor>(Loaded.World);
	Keeper->StandInCopy(*ListActors<ASplinelaySceneActor>(World).at(0));
	Keeper->RegisterAllComponents();
	CHECK(!Keeper->IsEditorOnly());
	for (ASplinelayActor* Actor : ListActors<ASplinelayActor>(Loaded.World))
	{
		Actor->RefreshAll();
	}
	Loaded.ExpectShown(Report);

	// A new layer's id does not count on from a hash.
	ASplinelayActor& Fence = *Copies[Result.Actors[0]];
	Fence.MeshLayers.AddDefaulted_GetRef();
	Fence.Rebuild();
	CHECK(Fence.MeshLayers.Last().Id == 2);
}

TEST_CASE_FIXTURE(FStage, "scenes: the menu's import is one undo step, and a bad file changes nothing")
{
	StandInLoadSplinelayEditor();
	const auto Run = [](const std::string& File)
	{
		FDesktopPlatformModule::Get()->StandInChoice = {StandIn::Widen(File).c_str()};
		FToolMenuSection::StandInEntries.at(L"Import Splinelay Scene...").ExecuteAction.StandInCall();
		return ToText(std::exchange(FMessageDialog::StandInShown, {}));
	};
	CHECK(Run(Write("bad.toml", FarmScene + "[[splines]]\npoints = 3")).find("bad.toml:") != std::string::npos);
	CHECK(Run(Write("bad.toml", "[[splines]]\npreset = 'gone.toml'")).find("gone.toml") != std::string::npos);
	CHECK(Run(GetPath("none.toml")).starts_with("Cannot read"));
	const std::string Scene = Write("farm.toml", FarmScene);
	CHECK(!USplinelayEditorLibrary::ImportScene(StandIn::Widen(Scene).c_str(), L"/Nowhere").bSucceeded);
	CHECK((World->StandInSpawned.empty() && FAssetRegistryModule::StandInAssets.IsEmpty()));

	AddAssets(LayOut(Scene), {"gold"});
	CHECK(Run(Scene) == "");
	CHECK(ListActors<AActor>(World).size() == 8);
	CHECK(World->GetSubsystem<USplinelayRoadSubsystem>()->GetTraffic() == ESplinelayTraffic::Left);
	GEditor->UndoTransaction();
	RunUntilIdle();
	CHECK(ListActors<AActor>(World).empty());
	CHECK(World->GetSubsystem<USplinelayRoadSubsystem>()->GetTraffic() == ESplinelayTraffic::Right);
}

TEST_CASE_FIXTURE(FStage, "scenes: a missing asset is named, and no export loses its name")
{
	const std::string Scene = Write("gate.toml", R"(meshes.gate.box = [300, 10, 100]
		splines = [{ name = "way", points = [[0, 0, 0], [900, 0, 0]], layers = [{ mesh = "gate", mode = "line" }] }])");
	const FSplinelaySceneResult Result = Import(Scene);
	CHECK(Says(Result, "DA_way: No asset is named gate"));
	USplinelayPreset& Preset = *CastChecked<ASplinelayActor>(Result.Actors[0].Get())->Preset;
	const FString Copy = StandIn::Widen(GetPath("gate_again.toml")).c_str();
	CHECK(Says(USplinelayEditorLibrary::ExportScene(Copy), "gate has no asset"));
	Preset.NamedMeshes[0].Asset = MakeBox(L"SM_Gate", {-150, -5, -50}, {150, 5, 50});
	CHECK(!USplinelayEditorLibrary::ExportScene(Copy).bSucceeded);
	CHECK(!IFileManager::Get().StandInFiles.contains(*Copy));

	Preset.OpenFile();
	ExpectShown(LayOut(Scene));
	ExpectSameLayout(LayOut(Export("gate_again.toml")), LayOut(Scene));
}

TEST_CASE("scenes: a level made in Unreal is exported with its meshes and its Landscape")
{
	AddEngineShapes();
	FCountry Country;
	const FStage Stage(Country.World);
	Country.Sculpt([](double X, double Y) { return 300 * std::sin(X / 2500) + 0.04 * Y; });
	Country.Actor->Land.bIsRoad = Country.Actor->Land.bFollowGround = Country.Actor->Land.bShapeTerrain = true;
	Country.AddRow(2000);
	FCountry::Finish(Country);
	FLevel Cross(Country.World), Wood(Country.World), Wall(Country.World);
	Cross.SetPoints({{8000, -2000, 0}, {8500, 3000, 0}, {8000, 9000, 0}});
	Cross.Actor->Land.bFollowGround = true;
	Cross.Actor->AddRoad();
	Wood.SetPoints({{0, 0, 0}, {100, 0, 0}});
	Wood.Actor->Spline->SetRelativeLocation({1000, 1000, 0});
	Wood.Actor->AddWood();
	Wall.Actor->Spline->SetRelativeLocation({0, 12000, 0});
	Wall.AddStreet(4);
	Wall.Actor->MeshLayers[0].bOnGround = true;
	Wall.Actor->Overrides.AddDefaulted_GetRef().Key.Section = 2;
	Wall.Actor->Overrides[0].Mesh = MakeBox(L"slab", {0, 0, 0}, {50, 60, 70});
	Wall.Actor->Rebuild();
	RunUntilIdle();

	// A file of the user's has the name that the first slab would get.
	const std::string Own = FStage::Write("level_files/slab.obj", "mine");
	const std::string Scene = FStage::Export("level.toml");
	const nlohmann::json Report = FStage::LayOut(Scene);
	CHECK((Report["warnings"].empty() && Report["junctions"].size() == 1 && Wood.Actor->GetFillPieceCount(0) > 10));
	Stage.ExpectShown(Report, /*bWithLaneIds=*/false);
	CHECK(GetFile(Own) == "mine");
	CHECK(std::system(("splinelay build '" + Scene + "' -o level.glb 2>/dev/null").c_str()) == 0);
	// The top face's first triangle runs anticlockwise as seen from above, where OBJ has its Y.
	CHECK(GetFile(FStage::GetPath("level_files/slab_3.obj")).starts_with("v 0 0.7 0\nvn 0 1 0\nvt 0 1\nv 0 0.7 0.6\n"));

	// Another export finds its files there, and one that fails takes back those that it added.
	const auto Before = IFileManager::Get().StandInFiles;
	FStage::Export("level.toml");
	CHECK((IFileManager::Get().StandInFiles == Before));
	Wall.Actor->MeshLayers[0].Mesh = MakeBox(L"boulder", {0, 0, 0}, {90, 90, 90});
	Wall.Actor->MeshLayers[0].Mesh->StandInRenderData.reset();
	{
		const TGuardValue<bool> ReadOnly(IFileManager::Get().bStandInReadOnly, true);
		CHECK(Says(USplinelayEditorLibrary::ExportScene(StandIn::Widen(Scene).c_str()), "Cannot write"));
		CHECK(Says(USplinelayEditorLibrary::ExportScene(StandIn::Widen(Own).c_str()), "ends in .toml"));
	}
	CHECK((IFileManager::Get().StandInFiles == Before));

	// A turned Landscape is resampled, which keeps a plane.
	Country.Landscape->StandInTransform = {FRotator(0, 30, 0).Quaternion(), {0, 0, 100}, {100, 100, 100}};
	Country.Sculpt([](double X, double Y) { return 0.1 * X; });
	const FSplinelaySceneResult Turned = USplinelayEditorLibrary::ExportScene(StandIn::Widen(Scene).c_str());
	CHECK((Turned.bSucceeded && Says(Turned, "resampled") && Says(Turned, "boulder cannot be read")));
	for (const char* Name : {"level_files/landscape_2.r16", "level_files/boulder.obj", "level.toml"})
	{
		FStage::Write(Name, GetFile(FStage::GetPath(Name)));
	}
	const nlohmann::json Sloped = FStage::LayOut(Scene);
	const auto IsWood = [&](const nlohmann::json& Spline) { return Spline["name"] == ToText(Wood.Actor->GetName()); };
	const nlohmann::json& Tree = (*std::ranges::find_if(Sloped["splines"], IsWood))["groups"][0]["instances"][0];
	// A tree's base is 2.5 m wide, and its origin is 3 m above that, before its random scale.
	const double Foot = Tree["position"][2].get<double>() - 50 * Tree["scale"][2].get<double>();
	CHECK(std::abs(Foot - 0.1 * (Tree["position"][0].get<double>() + 1000)) < 20);
}

TEST_CASE("scenes: a tree stands by its trunk as in the command, also in a game that cannot read its triangles")
{
	FCountry Country;
	const FStage Stage(Country.World);
	Country.Sculpt([](double X, double Y) { return 0.02 * X + 0.5 * (Y - 3000); });
	Country.Actor->Lofts.Empty();
	Country.Actor->Land.bFollowGround = true;
	FSplinelayLayer& Trees = Country.AddLayer(ESplinelayLayerMode::Line);
	Trees.bOnGround = Trees.bVerticalAlign = true;
	Trees.Step = 4000;
	Trees.Mesh = MakeBox(L"tree", {-200, -200, 0}, {200, 200, 600});
	for (FVector3f& At :
		Trees.Mesh->StandInRenderData->LODResources[0].VertexBuffers.PositionVertexBuffer.StandInPositions)
	{
		At = At.Z == 0 ? FVector3f(At.X / 8, At.Y / 8, 0) : At;
	}
	FCountry::Finish(Country);
	Stage.ExpectShown(FStage::LayOut(FStage::Export("avenue.toml")));

	const TGuardValue<bool> Cooked(FPlatformProperties::bStandInCooked, true);
	const FLevel Game = Country.Copy(EWorldType::Game);
	const FTouches Before = Game.CountTouches();
	Game.Actor->DispatchBeginPlay();
	CHECK((Game.CountTouches() == Before && Game.Actor->Warnings.IsEmpty()));
	// The tree has sunk by 13 cm, where its crown would ask for 104. A pick at its top asks the game's own layout.
	FTransform First;
	Country.Get<USplinelayInstancesComponent>()[0]->GetInstanceTransform(0, First, true);
	const FVector Foot = First.GetLocation();
	CHECK(std::abs(Foot.Z - (0.02 * Foot.X - 13)) < 2);
	FSplinelayPieceKey Key;
	CHECK(Game.Actor->PickPiece(Foot + FVector(0, -1000, 590), {0, 1, 0}, Key));
}
