// Fitting, zones, channels, links, overrides, custom data, lofts, and following a preset.
#include "Report.h"
#include "SplinelayLibrary.h"

struct FBends : FLevel
{
	FBends() { SetPoints({{0, 0, 0}, {2000, 600, 100}, {4000, -400, 200}, {6000, 0, 0}}); }

	FSplinelayLayer& AddNamed(const TCHAR* Name, ESplinelayLayerMode Mode = ESplinelayLayerMode::Line)
	{
		FSplinelayLayer& Layer = AddLayer(Mode);
		Layer.Name = Name;
		return Layer;
	}

	void AddChannel(const TCHAR* Name, double Start, double End)
	{
		FSplinelayChannel& Channel = Actor->Channels.AddDefaulted_GetRef();
		Channel.Name = Name;
		Channel.Keys = {{{}, Start}, {{ESplinelayStationKind::FromEnd}, End}};
	}
};

static FSplinelayPiece& AddPiece(FSplinelayLayer& Layer, ESplinelayRole Role, const TCHAR* Tag = L"")
{
	FSplinelayPiece& Piece = Layer.Pieces.AddDefaulted_GetRef();
	Piece.Mesh = Layer.Mesh;
	Piece.Role = Role;
	Piece.Tag = Tag;
	return Piece;
}

TEST_CASE_FIXTURE(FBends, "fitting and several pieces")
{
	FSplinelayLayer& Fence = AddLayer(ESplinelayLayerMode::Line);
	Fence.Fit = ESplinelayFit::Chord;
	Fence.Restart = ESplinelayRestart::Point;
	Fence.Sequence = L"aab";
	AddPiece(Fence, ESplinelayRole::Ordinary, L"a").Weight = 3;
	AddPiece(Fence, ESplinelayRole::Ordinary, L"a").Offset = {0, 0, 30};
	AddPiece(Fence, ESplinelayRole::Ordinary, L"b").Length = 120;
	AddPiece(Fence, ESplinelayRole::Filler).Stretch = {0.001, 2};
	AddPiece(Fence, ESplinelayRole::First).bTakesRoom = true;
	AddPiece(Fence, ESplinelayRole::Corner).Facing = ESplinelayFacing::Leaving;
	Fence.Mesh = nullptr;
	FSplinelayLayer& Rail = AddLayer(ESplinelayLayerMode::Curve);
	Rail.Fit = ESplinelayFit::Drop;
	Rail.Align = ESplinelayAlign::End;
	Rail.Measure = ESplinelayMeasure::Offset;
	Rail.Offset = {0, 300, 0};
	AddPiece(Rail, ESplinelayRole::Last).Scale = {1, 2, 3};
	FSplinelayLayer& Trees = AddLayer(ESplinelayLayerMode::Line);
	Trees.Step = 700;
	Trees.StepJitter = 90;
	Trees.Seed = 4;
	Commit();
	ExpectLayout(*this, R"(
		[[splines.layers]]
		mode = "line"
		fit = "chord"
		restart = "point"
		sequence = "aab"
		pieces = [{ mesh = "slab", tag = "a", weight = 3 }, { mesh = "slab", tag = "a", offset = [0, 0, 30] },
			{ mesh = "slab", tag = "b", length = 120 }, { mesh = "slab", filler = [0.001, 2] }]
		first = { mesh = "slab", takes_room = true }
		corner = { mesh = "slab", facing = "leaving" }
		[[splines.layers]]
		mesh = "slab"
		fit = "drop"
		align = "end"
		measure = "offset"
		offset = [0, 300, 0]
		last = { mesh = "slab", scale = [1, 2, 3] }
		[[splines.layers]]
		mesh = "slab"
		mode = "line"
		step = 700
		step_jitter = 90
		seed = 4
	)");

	Actor->MeshLayers[0].Pieces[2].Tag = L"gate";
	CHECK(!Actor->Rebuild());
	CHECK(ToText(Actor->Warnings[0]) == "layers[0].pieces[2].tag: must be one character");
}

TEST_CASE_FIXTURE(FBends, "zones, channels and links")
{
	Actor->Zones = {{L"gate", {MakeRange(1000, 900)}}, {L"left", {}, ESplinelayTurn::Left, 5000, 0, 0, 100}};
	AddChannel(L"width", 0, 200);
	FSplinelayLayer& Masts = AddNamed(L"masts");
	Masts.Step = 500;
	Masts.Zones.Except = {L"gate"};
	Masts.Drives = {{L"width", ESplinelayDriveTarget::OffsetY, 2, 10}};
	Masts.MaterialRanges = {{{GetMaterial(L"mud")}, {}, 1, {{L"left"}, {}}}};
	AddNamed(L"wire", ESplinelayLayerMode::Curve).Link = {L"masts", {0, 5, 400}, 30, 0};
	AddRow(300).Zones.Only = {L"left", L"gate"};
	Commit();
	ExpectLayout(*this, R"(
		zones.gate = [{ begin = 1000, length = 900 }]
		zones.left = { turn = "left", radius_below = 5000, grow = 100 }
		channels.width = [{ at = 0, value = 0 }, { at = { end = 0 }, value = 200 }]
		actors = [{ class = "Lamp", step = 300, only = ["left", "gate"] }]
		[[splines.layers]]
		name = "masts"
		mesh = "slab"
		mode = "line"
		step = 500
		except = "gate"
		drives = [{ channel = "width", factor = 2, plus = 10 }]
		material_ranges = [{ materials = ["mud"], only = "left" }]
		[[splines.layers]]
		mesh = "slab"
		between = "masts"
		socket = [0, 5, 400]
		sag = 30
	)");

	double Before = -1;
	std::set<int32> Seeds;
	for (const AActor* Lamp : Actor->GetRowActors(0))
	{
		const double X = Lamp->GetParentComponent()->GetRelativeLocation().X;
		CHECK(std::exchange(Before, X) < X);
		Seeds.insert(USplinelayLibrary::GetActorSeed(Lamp));
	}
	CHECK(std::ssize(Seeds) == Get<USplinelayChildActorComponent>().Num());
	CHECK(USplinelayLibrary::GetActorSeed(Actor) == 0);
}

TEST_CASE_FIXTURE(FBends, "the marked piece gets an override, which outlives its layer")
{
	AddNamed(L"posts").Step = 500;
	Commit();
	Actor->Marker = Actor->GetTransformAtDistance(1500).GetLocation() + FVector(0, 0, 300);
	Actor->OverrideMarkedPiece();
	Actor->OverrideMarkedPiece();
	REQUIRE(Actor->Overrides.Num() == 1);
	Actor->Overrides[0].Offset = {0, 40, 0};
	Actor->Overrides[0].Materials = {GetMaterial(L"red")};
	Commit();
	ExpectLayout(*this, R"(
		layers = [{ mesh = "slab", mode = "line", step = 500 }]
		overrides = [{ layer = 0, ordinal = 3, offset = [0, 40, 0], materials = ["red"] }]
	)");

	Actor->MeshLayers.Empty();
	AddNamed(L"other").Step = 500;
	CHECK(Actor->Rebuild());
	CHECK(Actor->Warnings.Num() == 1);
	CHECK(Get<USplinelayInstancesComponent>().Num() == 1);
}

TEST_CASE_FIXTURE(FLevel, "custom data reaches instances, spline meshes and baked vertices")
{
	for (const ESplinelayLayerMode Mode : {ESplinelayLayerMode::Line, ESplinelayLayerMode::Curve})
	{
		FSplinelayLayer& Layer = AddLayer(Mode);
		Layer.Fit = ESplinelayFit::Drop;
		Layer.CustomData.SetNum(3);
		Layer.CustomData[0].Constant = 7;
		Layer.CustomData[2].Kind = ESplinelayCustomKind::Distance;
	}
	Commit();
	const USplinelayInstancesComponent& Posts = *Get<USplinelayInstancesComponent>()[0];
	CHECK(Posts.StandInCustomData.at(2) == std::vector<float>{7, 0, 500});
	CHECK(Get<USplinelaySegmentComponent>()[1]->StandInLook.CustomData.FindRef(2) == doctest::Approx(300));

	Actor->MeshLayers[0].CustomData[0].Constant = 8;
	Actor->bBakeCurves = true;
	Commit();
	CHECK(Posts.StandInCustomData.at(2)[0] == 8);
	const FProcMeshSection& Section = *Get<USplinelayChunkComponent>()[0]->GetProcMeshSection(0);
	CHECK(Section.StandInUV2[0] == FVector2D(7, 0));
	CHECK(Section.StandInUV3[0].X == doctest::Approx(100));
}

TEST_CASE_FIXTURE(FLevel, "a loft becomes chunks, with its groups' materials")
{
	SetPoints({{0, 0, 0}, {100000, 0, 0}});
	FSplinelayLoft& Road = Actor->Lofts.AddDefaulted_GetRef();
	Road.Profile.SetNum(3);
	Road.Profile[0].Position = {-400, 0};
	Road.Profile[1].Position = {400, 0};
	Road.Profile[2].Position = {500, 0};
	Road.Profile[2].Group = L"Verge";
	Road.Groups = {{L"Verge", GetMaterial(L"grass")}};
	Road.Material = GetMaterial(L"asphalt");
	Road.SlotMaterials = {{"verge", GetMaterial(L"mud"), {MakeRange(0, 10000)}, 1, {}}};
	Road.DrawOrder = 3;
	Commit();

	std::map<std::string, double> Areas;
	for (USplinelayChunkComponent* Chunk : Get<USplinelayChunkComponent>())
	{
		CHECK(Chunk->StandInLook.SortPriority == 3);
		for (int32 Index = 0; Index < Chunk->GetNumSections(); ++Index)
		{
			const FProcMeshSection& Section = *Chunk->GetProcMeshSection(Index);
			CHECK(std::abs(Section.StandInUV0[0].X) < 25);
			const auto Corner = [&](int32 At) { return Section.StandInPositions[Section.StandInIndices[At]]; };
			for (int32 At = 0; At < Section.StandInIndices.Num(); At += 3)
			{
				// Unreal's front faces are counter-clockwise, in left-handed axes.
				Areas[ToText(Chunk->GetMaterial(Index)->GetName())] +=
					((Corner(At + 2) - Corner(At)) ^ (Corner(At + 1) - Corner(At))).Z / 2;
			}
		}
	}
	CHECK(Areas["asphalt"] == doctest::Approx(800 * 100000));
	CHECK(Areas["mud"] == doctest::Approx(100 * 10000));
	CHECK(Areas["grass"] == doctest::Approx(100 * 90000));
	CHECK(!Actor->BakeMergedMesh().IsEmpty());

	Actor->Lofts[0].bVisible = false;
	Commit();
	CHECK(!Get<USplinelayChunkComponent>()[0]->StandInLook.bVisible);
	CHECK(Get<USplinelayChunkComponent>()[0]->GetProcMeshSection(0)->bEnableCollision);
	CHECK(Actor->BakeMergedMesh().IsEmpty());
}

struct FFollower : FBends
{
	FFollower()
	{
		AddNamed(L"posts").Spacing = 100;
		AddNamed(L"rail", ESplinelayLayerMode::Curve).Zones.Except = {L"gate"};
		Actor->Zones = {{L"gate", {MakeRange(1000, 900)}}};
		Actor->Preset = Preset;
		Actor->SaveToPreset();
		Other.Actor->Preset = Preset;
		Other.Commit();
	}

	USplinelayPreset* Preset = NewObject<USplinelayPreset>(nullptr);
	FBends Other;
	TArray<FSplinelayLayer>& Own = Other.Actor->MeshLayers;
};

TEST_CASE_FIXTURE(FFollower, "a preset names zones, and each actor says where they are")
{
	CHECK(Preset->Zones[0].Ranges.IsEmpty());
	CHECK(Actor->Zones[0].Ranges.Num() == 1);
	Other.Actor->Zones[0].Ranges = {MakeRange(3000, 500)};
	Preset->Zones[0].Grow = 50;
	Preset->PostEditChange();
	Other.Actor->ApplyPreset();
	ExpectLayout(Other, R"(
		zones.gate = { ranges = [{ begin = 3000, length = 500 }], grow = 50 }
		layers = [{ mesh = "slab", mode = "line", spacing = 100 }, { mesh = "slab", except = "gate" }]
	)");
}

TEST_CASE_FIXTURE(FFollower, "an actor overrides its preset setting by setting, also after a load")
{
	Own[0].Spacing = 250;
	Own[0].Ground.Above = 1;
	Own.RemoveAt(1);
	Other.AddNamed(L"own");
	Other.Commit();
	const int64 PostsId = Own[0].Id;
	const FLevel Loaded = Other.Copy();

	Preset->MeshLayers[0].Spacing = 150;
	Preset->MeshLayers[0].Offset = {0, 70, 0};
	Preset->MeshLayers[0].Ground.Below = 2;
	Preset->MeshLayers.Insert(Preset->MeshLayers[1], 0);
	Preset->MeshLayers[0].Name = L"kerb";
	Preset->PostEditChange();
	CHECK(Actor->MeshLayers[1].Spacing == 150);
	for (const ASplinelayActor* Follower : {Other.Actor, Loaded.Actor})
	{
		REQUIRE(Follower->MeshLayers.Num() == 3);
		const FSplinelayLayer& Posts = Follower->MeshLayers[1];
		CHECK((Posts.Id == PostsId && Posts.Spacing == 250 && Posts.Offset.Y == 70));
		CHECK((Posts.Ground.Above == 1 && Posts.Ground.Below == 2));
		CHECK(ToText(Follower->MeshLayers[0].Name + Follower->MeshLayers[2].Name) == "kerbown");
	}

	Other.Actor->ApplyPreset();
	REQUIRE(Own.Num() == 3);
	CHECK((Own[1].Id == PostsId && Own[1].Spacing == 150 && Own[2].Name == L"rail"));
}

TEST_CASE_FIXTURE(FFollower, "a changed layer that leaves the preset is kept, with a warning")
{
	Own[0].Spacing = 250;
	Other.Commit();
	const TArray<FSplinelayLayer> Removed = std::exchange(Preset->MeshLayers, {});
	Preset->PostEditChange();
	Other.Actor->Rebuild();
	CHECK(Actor->MeshLayers.IsEmpty());
	REQUIRE(Own.Num() == 1);
	REQUIRE(Other.Actor->Warnings.Num() == 1);
	CHECK(ToText(Other.Actor->Warnings[0]).find("\"posts\"") != std::string::npos);

	Preset->MeshLayers = Removed;
	Other.Commit();
	CHECK((Own.Num() == 2 && Own[0].Spacing == 250));
}
