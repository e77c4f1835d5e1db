// Each setting of the Details panel gives what the same setting of a scene file does.
#include "Report.h"

/** One point of each type, with tangents that no automatic rule would give. */
struct FHills : FLevel
{
	FHills()
	{
		Actor->Spline->ClearSplinePoints(false);
		Actor->Spline->AddPoints({{0, {0, 0, 0}, {}, {}, {}, {1, 1, 1}, ESplinePointType::Curve},
									 {1, {1500, 400, 100}, {1300, 500, 0}, {900, -300, 200}, {0, 0, 20}, {1, 1.5, 2},
										 ESplinePointType::CurveCustomTangent},
									 {2, {3000, 0, 300}, {}, {}, {}, {1, 1, 1}, ESplinePointType::Linear},
									 {3, {4000, -500, 300}, {}, {}, {}, {1, 1, 1}, ESplinePointType::Constant},
									 {4, {4500, -1500, 0}, {}, {}, {}, {1, 1, 1}, ESplinePointType::Curve},
									 {5, {4500, -3500, 0}, {}, {}, {}, {1, 1, 1}, ESplinePointType::Curve}},
			true);
	}
};

TEST_CASE_FIXTURE(FHills, "a layer's placement, materials and randomness")
{
	std::string Scene = "seed = 5\n";
	Actor->Seed = 5;
	for (const std::string Mode : {"line", "curve"})
	{
		FSplinelayLayer& Layer = AddLayer(Mode == "line" ? ESplinelayLayerMode::Line : ESplinelayLayerMode::Curve);
		Layer.Spacing = 15;
		Layer.Restart = ESplinelayRestart::Corner;
		Layer.StartPadding = 30;
		Layer.EndPadding = 70;
		Layer.Offset = {5, 60, 12};
		Layer.Rotation = {3, 7, 11};
		Layer.Scale = {1.1, 1.2, 1.3};
		Layer.bVerticalAlign = true;
		Layer.Twist = 0.25;
		Layer.Materials = {nullptr, GetMaterial(L"red")};
		Layer.Every = 2;
		Layer.MaterialRanges = {{{GetMaterial(L"mud")}, {MakeRange(0, 1500)}, 3, {}}};
		Layer.SlotMaterials = {{"TOP", GetMaterial(L"snow"), {MakeRange(3000, 3000)}, 2, {}}};
		Layer.bRandomize = true;
		Layer.Seed = 9;
		Layer.Random = {{0.9, 1.1}, {0.8, 1}, {1, 1.3}, {0.7, 1.2}, false, true, {-1, 2}, {-3, 4}, {-5, 6}, {-7, 8},
			{-2, 1}, {-4, 3}, true, false};
		Layer.bReceiveDecals = false;
		// The scene has every setting in both modes, and the actor has only those that do something.
		if (Mode == "line")
		{
			Layer.Twist = 0;
			Layer.Random.bSameEnds = true;
			Layer.Random.bMatchPrevious = false;
		}
		else
		{
			Layer.Rotation = {0, 0, 11};
			Layer.bVerticalAlign = Layer.Random.bFlipX = false;
			Layer.Random.ScaleX = {1, 1};
		}
		Scene += "[[splines.layers]]\nmode = '" + Mode + R"('
			mesh = "slab"
			spacing = 15
			restart = "corner"
			start_padding = 30
			end_padding = 70
			offset = [5, 60, 12]
			rotation = { pitch = 3, yaw = 7, roll = 11 }
			scale = [1.1, 1.2, 1.3]
			vertical_align = true
			twist = 0.25
			materials = ["", "red"]
			every = 2
			material_ranges = [{ materials = ["mud"], ranges = [{ length = 1500 }], every = 3 }]
			slot_materials = [{ slot = "top", material = "snow", ranges = [{ begin = 3000, length = 3000 }], every = 2 }]
			seed = 9
			random.offset = { x = [-1, 2], y = [-3, 4], z = [-5, 6] }
			random.rotation = { roll = [-7, 8], pitch = [-2, 1], yaw = [-4, 3], flip_x = true }
			receive_decals = false
			[splines.layers.random.scale]
			uniform = [0.9, 1.1]
			x = [0.8, 1]
			y = [1, 1.3]
			z = [0.7, 1.2]
			same_ends = false
			match_previous = true
		)";
	}
	Commit();
	ExpectLayout(*this, Scene);
}

TEST_CASE_FIXTURE(FHills, "an actor row, hidden by each kind of station")
{
	FSplinelayActorRow& Row = AddRow(120);
	Row.Offset = {10, 200, 30};
	Row.Rotation = {5, 90, 0};
	Row.Scale = {1, 2, 3};
	Row.ScaleMultiplier = 0.5;
	Row.Twist = 1;
	Row.Hidden = {MakeRange(100, 300), MakeRange(0, 0), MakeRange(900, 0), MakeRange(50, 250)};
	Row.Hidden[1].Begin.Kind = ESplinelayStationKind::Percent;
	Row.Hidden[1].Begin.Percent = 15;
	Row.Hidden[1].EndKind = ESplinelayRangeEnd::Percent;
	Row.Hidden[1].Percent = 5;
	Row.Hidden[2].Begin.Kind = ESplinelayStationKind::FromEnd;
	Row.Hidden[2].EndKind = ESplinelayRangeEnd::To;
	Row.Hidden[2].To.Kind = ESplinelayStationKind::Near;
	Row.Hidden[2].To.Position = {4400, -3200, 0};
	Row.Hidden[3].Begin.Kind = ESplinelayStationKind::Point;
	Commit();
	Row.Hidden[3].Begin.PointId = Actor->PointIds[2];
	Commit();
	ExpectLayout(*this,
		R"([[splines.actors]]
		class = "Lamp"
		step = 120
		offset = [10, 200, 30]
		rotation = { pitch = 5, yaw = 90 }
		scale = [1, 2, 3]
		scale_multiplier = 0.5
		twist = 1
		hidden = [
			{ begin = 100, length = 300 },
			{ begin = "15%", length = "5%" },
			{ from = { end = 900 }, to = { near = [4400, -3200, 0] } },
			{ begin = { plus = 50, point = )" +
			std::to_string(Actor->PointIds[2]) + " }, length = 250 }]");
}

TEST_CASE("the spline's own settings")
{
	FLevel Level;
	Level.AddStreet(5);
	ASplinelayActor& Actor = *Level.Actor;
	std::string Scene;
	SUBCASE("loop, orientation and distance")
	{
		Level.MovePoint(4, {-2000, 3000, 900});
		Actor.bLoop = true;
		Actor.Orientation = ESplinelayOrientation::Transport;
		Actor.DistanceMode = ESplinelayDistanceMode::Unreal;
		Scene = "closed = true\norientation = 'transport'\ndistance = 'unreal'";
	}
	SUBCASE("a forced mode")
	{
		Actor.Mode = ESplinelaySplineMode::Line;
		Scene = "mode = 'line'";
	}
	SUBCASE("scaling with the actor") { Actor.Spline->SetRelativeScale3D({2, 1, 1}); }
	SUBCASE("not scaling with the actor")
	{
		Actor.Spline->SetRelativeScale3D({2, -1, 1});
		Actor.bScaleWithActor = false;
		Scene = "distance_scale = [2, 1, 1]";
	}
	Level.Commit();
	ExpectLayout(Level, Scene + StreetScene);
}

TEST_CASE("the collision table, each row after each other")
{
	FLevel Level;
	Level.AddLayer(ESplinelayLayerMode::Line);
	Level.AddLayer(ESplinelayLayerMode::Curve);
	const char* Names[] = {"query_and_physics", "none", "query_only", "physics_only"};
	for (const int32 Row : {0, 1, 2, 1, 3, 0})
	{
		Level.Actor->MeshLayers[0].Collision = Level.Actor->MeshLayers[1].Collision =
			static_cast<ESplinelayCollision>(Row);
		Level.Commit();
		const std::string Layer = std::string("[[splines.layers]]\nmesh = 'slab'\ncollision = '") + Names[Row] + "'\n";
		ExpectLayout(Level, std::string(Layer).append("mode = 'line'\n").append(Layer));
	}
}

TEST_CASE("a Line layer takes its mesh's collision profile, also a custom one")
{
	FLevel Level;
	Level.AddLayer(ESplinelayLayerMode::Line).Mesh = MakeBox(L"bush", {0, 0, 0}, {100, 100, 100});
	FBodyInstance& Body = Level.Actor->MeshLayers[0].Mesh->GetBodySetup()->DefaultInstance;
	Body.StandInProfile = "OverlapAll";
	Level.Commit();
	const FBodyInstance& Shown = Level.Get<USplinelayInstancesComponent>()[0]->StandInLook.Body;
	CHECK(Shown.StandInProfile == "OverlapAll");

	Body = {"Custom", ECC_WorldDynamic, {ECR_Overlap}};
	Level.Actor->RefreshAll();
	CHECK(Shown.StandInObjectType == ECC_WorldDynamic);
	CHECK(Shown.StandInResponses.StandInAll == ECR_Overlap);
}

TEST_CASE_FIXTURE(FHills, "a Line layer's mesh may be scaled, turned, moved and mirrored")
{
	FSplinelayLayer& Layer = AddLayer(ESplinelayLayerMode::Line);
	Layer.MeshScale = {1, 4, 2};
	Layer.ForwardAxis = ESplinelayAxis::NegativeY;
	Layer.Pivot = ESplinelayPivot::Base;
	for (const double Mirror : {1, -1, 1})
	{
		Layer.Scale.Z = Mirror;
		Commit();
		ExpectLayout(
			*this, "layers = [{ mesh = 'turned', mode = 'line', scale = [1, 1, " + std::to_string(Mirror) + R"(] }]
			[meshes.turned]
			box = [200, 50, 20]
			slots = ["top", "sides"]
			scale = [1, 4, 2]
			forward = "-y"
			pivot = "base")");
	}
}

TEST_CASE("shadows, cull distance and the template reach every kind of mesh component")
{
	FLevel Level;
	Level.AddStreet(3);
	SUBCASE("spline meshes") {}
	SUBCASE("chunks") { Level.Actor->bBakeCurves = true; }
	for (FSplinelayLayer& Layer : Level.Actor->MeshLayers)
	{
		Layer.bCastShadows = false;
		Layer.CullDistance = 5000;
		Layer.Template = {MakeSubclass(L"MyInstances", USplinelayInstancesComponent::StaticClass()),
			MakeSubclass(L"MySegment", USplinelaySegmentComponent::StaticClass()),
			MakeSubclass(L"MyChunk", USplinelayChunkComponent::StaticClass())};
	}
	Level.Commit();
	REQUIRE(Level.Get<UPrimitiveComponent>().Num() >= 3);
	for (const UPrimitiveComponent* Component : Level.Get<UPrimitiveComponent>())
	{
		CHECK(!Component->StandInLook.bCastShadow);
		CHECK(Component->StandInLook.CullDistance == 5000);
		CHECK(ToText(Component->GetClass()->GetName()).starts_with("My"));
	}
}

TEST_CASE("cells are the world's")
{
	FLevel Level;
	Level.AddLayer(ESplinelayLayerMode::Line).CellSize = 2000;
	Level.Actor->Spline->SetRelativeLocation({100, 100, 0});
	Level.Commit();
	CHECK(Level.Get<USplinelayInstancesComponent>().Num() == 1);
	Level.Actor->Spline->SetRelativeLocation({1500, 100, 0});
	Level.Commit();
	CHECK(Level.Get<USplinelayInstancesComponent>().Num() == 2);
}

TEST_CASE("Loop and Mobility follow the spline component, and set it")
{
	FLevel Level;
	Level.AddStreet(4);
	Level.MovePoint(3, {-1500, 3000, 0});
	Level.Actor->Spline->SetClosedLoop(true, true);
	Level.Commit();
	CHECK(Level.Actor->bLoop);
	Level.Actor->bLoop = false;
	for (const auto Mobility : {EComponentMobility::Movable, EComponentMobility::Static})
	{
		Level.Actor->Mobility = Mobility;
		Level.Commit();
		CHECK(!Level.Get<USceneComponent>().ContainsByPredicate(
			[&](const USceneComponent* Component) { return Component->Mobility != Mobility; }));
	}
	CHECK(!Level.Actor->Spline->IsClosedLoop());
}
