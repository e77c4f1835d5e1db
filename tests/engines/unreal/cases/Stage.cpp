#include "Stage.h"

#include "SplinelayRoadSubsystem.h"

#include <cstring>
#include <filesystem>
#include <fstream>

static FString Widen(const std::string& Text) { return StandIn::Widen(Text).c_str(); }

static FVector ToVector(const nlohmann::json& List) { return {List[0], List[1], List[2]}; }

FStage::FStage(UWorld* InWorld) : World(InWorld), OtherAssets(std::exchange(FAssetRegistryModule::StandInAssets, {}))
{
	GEditor->StandInContext.StandInWorld = World;
}

FStage::~FStage()
{
	FAssetRegistryModule::StandInAssets = OtherAssets;
	// Later tests are spared this world's frames.
	World->DestroyWorld(false);
	RunUntilIdle();
}

std::string FStage::GetPath(const std::string& Name) { return std::filesystem::current_path() / "scenes" / Name; }

static void WriteToDisk(const std::filesystem::path& Path, const std::string& Bytes)
{
	std::filesystem::create_directories(Path.parent_path());
	std::ofstream(Path, std::ios::binary) << Bytes;
}

std::string FStage::Write(const std::string& Name, const std::string& Text)
{
	WriteToDisk(GetPath(Name), Text);
	return Load(GetPath(Name));
}

std::string FStage::Load(const std::string& Path)
{
	std::string Full = std::filesystem::canonical(Path);
	std::ifstream Stream(Full, std::ios::binary);
	IFileManager::Get().StandInFiles[StandIn::Widen(Full)] = {std::istreambuf_iterator<char>(Stream), {}};
	return Full;
}

nlohmann::json FStage::LayOut(const std::string& Scene)
{
	REQUIRE(std::system(("splinelay layout '" + Scene + "' > report.json").c_str()) == 0);
	return nlohmann::json::parse(std::ifstream("report.json"));
}

void FStage::AddAssets(const nlohmann::json& Report, const std::vector<std::string>& Materials)
{
	const auto Register = []<typename T>(T* Asset)
	{
		Asset->StandInClass = T::StaticClass();
		FAssetRegistryModule::AssetCreated(Asset);
	};
	for (const nlohmann::json& Mesh : Report["meshes"])
	{
		Register(MakeBox(Widen(Mesh["name"]), ToVector(Mesh["bounds"]["min"]), ToVector(Mesh["bounds"]["max"])));
	}
	for (const std::string& Name : Materials)
	{
		Register(GetMaterial(Widen(Name)));
	}
}

void FStage::TakeTriangles(const std::string& Glb)
{
	std::ifstream Stream(Glb, std::ios::binary);
	const std::string Bytes{std::istreambuf_iterator<char>(Stream), {}};
	const auto Read = [&Bytes]<typename T>(size_t At, T Value)
	{
		std::memcpy(&Value, &Bytes.at(At), sizeof(T));
		return Value;
	};
	const size_t Length = Read(12, uint32{});
	const nlohmann::json File = nlohmann::json::parse(Bytes.substr(20, Length));
	const auto Locate = [&](size_t Accessor)
	{
		return 28 + Length +
			File["bufferViews"][File["accessors"][Accessor]["bufferView"].get<size_t>()].value("byteOffset", 0u);
	};
	for (const nlohmann::json& Node : File["nodes"])
	{
		const TArray<UObject*>& Assets = FAssetRegistryModule::StandInAssets;
		const int32 Index = Assets.IndexOfByPredicate([&](UObject* Asset)
			{ return Cast<UStaticMesh>(Asset) && ToText(Asset->GetName()) == Node["name"].get<std::string>(); });
		if (Index == INDEX_NONE)
		{
			continue;
		}
		FStaticMeshLODResources& LOD = CastChecked<UStaticMesh>(Assets[Index])->StandInRenderData->LODResources[0] = {};
		FStaticMeshVertexBuffers& Buffers = LOD.VertexBuffers;
		for (const nlohmann::json& Primitive : File["meshes"][Node["mesh"].get<size_t>()]["primitives"])
		{
			const size_t Indices = Locate(Primitive["indices"]),
						 Positions = Locate(Primitive["attributes"]["POSITION"]);
			for (size_t Corner = 0; Corner < File["accessors"][Primitive["indices"].get<size_t>()]["count"]; ++Corner)
			{
				const auto At =
					Read(Positions + size_t{12} * Read(Indices + 2 * Corner, uint16{}), std::array<float, 3>{});
				LOD.IndexBuffer.StandInIndices.Add(LOD.GetNumVertices());
				Buffers.PositionVertexBuffer.StandInPositions.Add({At[0] * 100, At[2] * 100, At[1] * 100});
				Buffers.StaticMeshVertexBuffer.StandInNormals.Add({{0, 0, 1}, 1});
				Buffers.StaticMeshVertexBuffer.StandInTangents.Add({{1, 0, 0}, 1});
			}
		}
		LOD.Sections = {{0, 0, static_cast<uint32>(LOD.GetNumVertices() / 3)}};
	}
}

std::string JoinMessages(const FSplinelaySceneResult& Result)
{
	std::string Text;
	for (const FString& Message : Result.Messages)
	{
		Text += ToText(Message) + "\n";
	}
	return Text;
}

FSplinelaySceneResult FStage::Import(const std::string& Scene)
{
	FSplinelaySceneResult Result = USplinelayEditorLibrary::ImportScene(Widen(Scene));
	REQUIRE_MESSAGE(Result.bSucceeded, JoinMessages(Result));
	RunUntilIdle();
	return Result;
}

std::string FStage::Export(const std::string& Name)
{
	const FSplinelaySceneResult Result = USplinelayEditorLibrary::ExportScene(Widen(GetPath(Name)));
	REQUIRE_MESSAGE((Result.bSucceeded && Result.Messages.IsEmpty()), JoinMessages(Result));
	for (const auto& [Path, Bytes] : IFileManager::Get().StandInFiles)
	{
		if (StandIn::Narrow(Path).starts_with(GetPath("")))
		{
			WriteToDisk(StandIn::Narrow(Path), Bytes);
		}
	}
	return GetPath(Name);
}

/** A rigid piece is its origin and the ends of its axes, and a bent one is its ends with their tangents and rolls. */
using FMarks = std::vector<FVector>;

static FMarks MarkRigid(const FTransform& Piece, const FTransform& Parent = {})
{
	FMarks Marks;
	for (const FVector& Probe : {FVector(0, 0, 0), FVector(100, 0, 0), FVector(0, 100, 0), FVector(0, 0, 100)})
	{
		Marks.push_back(Parent.TransformPosition(Piece.TransformPosition(Probe)));
	}
	return Marks;
}

static FTransform ToTransform(const nlohmann::json& From)
{
	const nlohmann::json& Quat = From["rotation"];
	return {{Quat[0], Quat[1], Quat[2], Quat[3]}, ToVector(From["position"]), ToVector(From["scale"])};
}

static std::vector<FMarks> MarkReported(const nlohmann::json& Spline)
{
	std::vector<FMarks> Pieces = {MarkRigid(ToTransform(Spline["transform"]))};
	// The plugin shows the pieces that need baking as parts of chunks.
	for (const nlohmann::json& Group : Spline["groups"])
	{
		for (const nlohmann::json& Instance :
			Group.value("needs_baking", false) ? nlohmann::json() : Group["instances"])
		{
			Pieces.push_back(MarkRigid(ToTransform(Instance)));
		}
	}
	for (const nlohmann::json& Actor : Spline["actors"])
	{
		Pieces.push_back(MarkRigid(ToTransform(Actor)));
	}
	for (const nlohmann::json& Segment : Spline["segments"])
	{
		if (!Segment["needs_baking"].get<bool>())
		{
			const nlohmann::json &Start = Segment["start"], &End = Segment["end"];
			Pieces.push_back({ToVector(Start["position"]), ToVector(End["position"]), ToVector(Start["tangent"]),
				ToVector(End["tangent"]), FVector(Start["roll"], End["roll"], 0) * 100});
		}
	}
	return Pieces;
}

static std::vector<FMarks> MarkShown(const ASplinelayActor& Actor)
{
	std::vector<FMarks> Pieces = {MarkRigid(Actor.Spline->GetComponentTransform())};
	TArray<USceneComponent*> Components;
	Actor.GetComponents(Components);
	for (const USceneComponent* Component : Components)
	{
		const FTransform& Own = Component->GetRelativeTransform();
		const auto* Group = Cast<USplinelayInstancesComponent>(Component);
		for (int32 Index = 0; Group && Index < Group->GetInstanceCount(); ++Index)
		{
			FTransform Instance;
			Group->GetInstanceTransform(Index, Instance, false);
			Pieces.push_back(MarkRigid(Instance, Own));
		}
		if (const auto* Segment = Cast<USplinelaySegmentComponent>(Component))
		{
			const StandIn::FBend& Bend = Segment->StandInBend;
			Pieces.push_back({Own.TransformPosition(Bend.Position[0]), Own.TransformPosition(Bend.Position[1]),
				Bend.Tangent[0], Bend.Tangent[1], FVector(Bend.Roll[0], Bend.Roll[1], 0) * 100});
		}
		if (Cast<USplinelayChildActorComponent>(Component))
		{
			Pieces.push_back(MarkRigid(Own));
		}
	}
	return Pieces;
}

static bool AreAlike(const FMarks& One, const FMarks& Other)
{
	return std::ranges::equal(One, Other, [](const FVector& A, const FVector& B) { return A.Equals(B, 0.01); });
}

static void ExpectSameMarks(const std::vector<FMarks>& Expected, std::vector<FMarks> Shown)
{
	REQUIRE(Shown.size() == Expected.size());
	for (const FMarks& Marks : Expected)
	{
		const auto Found = std::ranges::find_if(Shown, [&](const FMarks& Other) { return AreAlike(Marks, Other); });
		REQUIRE_MESSAGE(Found != Shown.end(), "nothing lies at ", Marks[0].X, ", ", Marks[0].Y, ", ", Marks[0].Z);
		Shown.erase(Found);
	}
}

void FStage::ExpectShown(const nlohmann::json& Report, bool bWithLaneIds) const
{
	std::map<std::string, const ASplinelayActor*> Actors;
	for (TActorIterator<ASplinelayActor> It(World); It; ++It)
	{
		Actors[ToText((*It)->GetActorNameOrLabel())] = *It;
	}
	REQUIRE(Actors.size() == Report["splines"].size());
	for (const nlohmann::json& Spline : Report["splines"])
	{
		INFO(Spline["name"].get<std::string>());
		const ASplinelayActor& Actor = *Actors.at(Spline["name"]);
		CHECK_MESSAGE(Actor.Warnings.IsEmpty(), ToText(Actor.Warnings[0]));
		CHECK(std::abs(Actor.GetLength() - Spline["length"].get<double>()) < 0.01);
		ExpectSameMarks(MarkReported(Spline), MarkShown(Actor));
	}

	std::vector<FMarks> Expected, Shown;
	std::set<uint64> ExpectedIds, ShownIds;
	for (const nlohmann::json& Lane : Report["lanes"])
	{
		std::ranges::transform(Lane["points"], std::back_inserter(Expected.emplace_back()), ToVector);
		ExpectedIds.insert(std::stoull(Lane["id"].get<std::string>()));
	}
	for (const FSplinelayLane& Lane : World->GetSubsystem<USplinelayRoadSubsystem>()->GetLanes())
	{
		Shown.emplace_back(Lane.Points.begin(), Lane.Points.end());
		ShownIds.insert(static_cast<uint64>(Lane.Id));
	}
	ExpectSameMarks(Expected, Shown);
	CHECK((!bWithLaneIds || ShownIds == ExpectedIds));
}

/** Gives the path of the first difference, or nothing. */
static std::string FindDifference(const nlohmann::json& One, const nlohmann::json& Other, const std::string& Key)
{
	if (One.is_number() && Other.is_number())
	{
		const bool bIsDirection = Key == "rotation" || Key == "scale" || Key == "up" || Key == "roll";
		return std::abs(One.get<double>() - Other.get<double>()) <= (bIsDirection ? 1e-4 : 0.01)
			? ""
			: ": " + One.dump() + " and " + Other.dump();
	}
	if (!One.is_structured() || One.type() != Other.type() || One.size() != Other.size())
	{
		return One == Other ? "" : ": " + One.dump().substr(0, 200) + " and " + Other.dump().substr(0, 200);
	}
	auto Theirs = Other.begin();
	for (const auto& Ours : One.items())
	{
		const std::string Below = FindDifference(Ours.value(), *Theirs++, One.is_object() ? Ours.key() : Key);
		if (!Below.empty())
		{
			return "/" + Ours.key() + Below;
		}
	}
	return "";
}

void ExpectSameLayout(nlohmann::json One, nlohmann::json Other)
{
	for (nlohmann::json* Report : {&One, &Other})
	{
		Report->erase("meshes");
		for (nlohmann::json& Warning : (*Report)["warnings"])
		{
			Warning = Warning["code"];
		}
	}
	CHECK(FindDifference(One, Other, "") == "");
}
