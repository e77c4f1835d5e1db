// Presets, copying a spline, queries, the editor's commands, and the plugin's own automation tests.
#include "Report.h"
#include "SplinelayEditorLibrary.h"
#include "SplinelayPreset.h"

TEST_CASE("a preset is created from one actor, applied to another, and saved again")
{
	FLevel First;
	First.AddStreet(3);
	auto* Preset = CastChecked<USplinelayPreset>(RunCommand(L"Create Splinelay Preset", {First.Actor})[0]);
	CHECK(First.Actor->Preset == Preset);

	FLevel Second;
	Second.Actor->ApplyPreset();
	CHECK(LogSplinelay.Warning.size() == 1);
	Second.Actor->Preset = Preset;
	Second.Actor->bFollowPreset = false;
	Second.Commit();
	CHECK(Second.Actor->MeshLayers.IsEmpty());
	Second.Actor->ApplyPreset();
	ExpectLayout(Second, StreetScene);

	Preset->bStandInDirty = false;
	Second.Actor->MeshLayers.RemoveAt(0);
	Second.Actor->SaveToPreset();
	CHECK(Preset->MeshLayers.Num() == 1);
	CHECK(Preset->bStandInDirty);
	CHECK(First.Actor->MeshLayers.Num() == 1);
}

TEST_CASE("creating a preset is one undo step, which leaves the asset whole")
{
	FLevel Level;
	Level.AddStreet(3);
	auto* Preset = CastChecked<USplinelayPreset>(RunCommand(L"Create Splinelay Preset", {Level.Actor})[0]);
	FScopedTransaction::StandInUndo();
	CHECK(Level.Actor->Preset == nullptr);
	CHECK((IsValid(Preset) && Preset->MeshLayers.Num() == 2));
	ExpectLayout(Level, StreetScene);
}

TEST_CASE("a new actor shows a road, a fence or a pipe at one click, and keeps what it had")
{
	AddEngineShapes();
	for (const auto Add : {&ASplinelayActor::AddRoad, &ASplinelayActor::AddFence, &ASplinelayActor::AddPipe})
	{
		FLevel Level;
		Level.SetPoints({{0, 0, 0}, {100, 0, 0}});
		(Level.Actor->*Add)();
		CHECK_MESSAGE(Level.Actor->Warnings.IsEmpty(), ToText(Level.Actor->Warnings[0]));
		CHECK(Level.Actor->GetLength() == doctest::Approx(3000).epsilon(0.01));
		CHECK(Level.Actor->GetPieceCount(0) >= 6);
		CHECK(Level.Get<USplinelayChunkComponent>().Num() == Level.Actor->Lofts.Num());
		CHECK((Level.Actor->Lofts[0].Collider == ESplinelayCollider::Triangles) == (Add == &ASplinelayActor::AddRoad));

		Level.SetPoints({{0, 0, 0}, {900, 0, 0}});
		(Level.Actor->*Add)();
		CHECK(Level.Actor->GetLength() == doctest::Approx(900));
		REQUIRE(Level.Actor->MeshLayers.Num() == 2);
		CHECK(Level.Actor->MeshLayers[1].Name == Level.Actor->MeshLayers[0].Name + L"_2");
	}
}

TEST_CASE("a copied spline lies where its source does")
{
	FLevel Source;
	Source.AddStreet(4);
	Source.Actor->Spline->AddPoints({{4, {2000, 3000, 0}, {-900, 0, 0}, {-2000, -500, 0}, {0, 0, 15}, {1, 2, 2},
										ESplinePointType::CurveCustomTangent}},
		true);
	Source.Actor->bLoop = true;
	Source.Actor->Spline->SetRelativeTransform({FRotator(0, 40, 0).Quaternion(), {500, -200, 30}, FVector::OneVector});
	Source.Commit();

	FLevel Level;
	Level.Actor->Spline->SetRelativeTransform({FRotator(10, -70, 5).Quaternion(), {0, 900, 0}, FVector::OneVector});
	Level.Actor->SplineSource = Source.Actor;
	Level.Actor->CopySourceSpline();
	CHECK(Level.Actor->bLoop);
	CHECK(Level.Actor->GetLength() == doctest::Approx(Source.Actor->GetLength()));
	for (const double Distance : {0, 1700, 5000, 8000})
	{
		const FVector Expected = Source.Actor->GetTransformAtDistance(Distance).TransformPosition({0, 100, 50});
		CHECK(Level.Actor->GetTransformAtDistance(Distance).TransformPosition({0, 100, 50}).Equals(Expected, 0.01));
	}
}

TEST_CASE("queries answer in the world")
{
	FLevel Level;
	Level.AddLayer(ESplinelayLayerMode::Line);
	Level.AddRow(400);
	Level.Actor->Spline->SetRelativeTransform({FRotator(0, 90, 0).Quaternion(), {50, 0, 0}, FVector::OneVector});
	Level.Commit();
	CHECK(Level.Actor->GetLength() == doctest::Approx(1000));
	CHECK(Level.Actor->GetTransformAtDistance(300).GetLocation().Equals({50, 300, 0}, 0.01));
	CHECK(Level.Actor->FindNearestDistance({-400, 700, 0}) == doctest::Approx(700));
	CHECK(Level.Actor->GetPieceCount(0) == 6);
	CHECK(Level.Actor->GetPieceCount(-1) == 0);
	CHECK(Level.Actor->GetRowActors(0).Num() == 3);
	CHECK(Level.Actor->GetRowActors(1).IsEmpty());
}

TEST_CASE("merging makes a static mesh of each selected actor, and overwrites none")
{
	FLevel Level;
	Level.Actor->StandInName = L"North Road";
	Level.AddLayer(ESplinelayLayerMode::Line).Mesh = MakeBox(L"post", {-100, -5, 0}, {100, 5, 90}, 2);
	Level.AddLayer(ESplinelayLayerMode::Curve).Materials = {GetMaterial(L"red")};
	Level.Commit();
	const FTouches Before = Level.CountTouches();
	const FLevel Empty;

	const TArray<UObject*> Assets =
		RunCommand(L"Merge Splinelay to Static Mesh", {Level.Actor, Empty.Actor, GetMaterial(L"red")});
	REQUIRE(Assets.Num() == 1);
	const UStaticMesh& Mesh = *CastChecked<UStaticMesh>(Assets[0]);
	CHECK(ToText(Mesh.GetPathName()) == "/Game/Splinelay/SM_North_Road.SM_North_Road");
	CHECK(FAssetRegistryModule::StandInAssets.Contains(Assets[0]));
	CHECK(Level.CountTouches() == Before);
	CHECK(Mesh.StandInLightMapResolution == Mesh.StandInModels[0].BuildSettings.MinLightmapResolution);

	// Six posts, of which LOD 1 has only the tops, and five slabs, which have one LOD.
	const std::map<std::string, int32> Expected[] = {
		{{"top", 12}, {"sides", 110}, {"red", 10}}, {{"top", 12}, {"sides", 50}, {"red", 10}}};
	REQUIRE(Mesh.StandInModels.Num() == 2);
	for (int32 LOD = 0; LOD < 2; ++LOD)
	{
		const FMeshDescription& Description = Mesh.StandInModels[LOD].StandInDescription;
		std::map<std::string, int32> Triangles;
		for (int32 Group = 0; Group < Description.StandInCorners.Num(); ++Group)
		{
			const FStaticMaterial& Slot =
				Mesh.GetStaticMaterials()[Mesh.StandInSectionInfo.StandInSlots.at({LOD, Group})];
			CHECK(Description.StandInSlotNames[0].at(Group) == Slot.StandInImportedName);
			Triangles[ToText(Slot.MaterialInterface->GetName())] = Description.StandInCorners[Group].Num() / 3;
		}
		CHECK(Triangles == Expected[LOD]);
		CHECK(Mesh.StandInModels[LOD].bStandInCommitted);
	}

	CHECK(ToText(USplinelayEditorLibrary::MergeToStaticMesh(Level.Actor)->GetName()) == "SM_North_Road1");
	CHECK(USplinelayEditorLibrary::MergeToStaticMesh(Level.Actor, L"C:/Temp") == nullptr);
}

TEST_CASE("the plugin's automation tests pass")
{
	AddEngineShapes();
	REQUIRE(!FAutomationTestBase::StandInTests.empty());
	for (FAutomationTestBase* Test : FAutomationTestBase::StandInTests)
	{
		CAPTURE(Test->StandInName);
		CHECK(Test->RunTest({}));
		CHECK(Test->StandInErrors == "");
	}
}
