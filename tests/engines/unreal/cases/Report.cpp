#include "Report.h"

#include <nlohmann/json.hpp>

#include <fstream>
#include <sstream>

using FJson = nlohmann::json;

const std::string StreetScene = R"(
	layers = [{ mesh = "slab", mode = "line", restart = "point" }, { mesh = "slab", restart = "point" }]
	actors = [{ class = "Lamp", step = 700, restart = "point" }]
)";

/** Pieces are compared by their looks, and by where some points of their mesh end up. */
struct FPiece
{
	std::string Look;
	std::vector<FVector> Probes;

	bool Matches(const FPiece& Other) const
	{
		return Look == Other.Look &&
			std::ranges::equal(
				Probes, Other.Probes, [](const FVector& A, const FVector& B) { return A.Equals(B, 0.01); });
	}
};

static const FVector ProbePoints[] = {{-100, -25, 10}, {-40, 25, 10}, {30, -25, -10}, {100, 25, -10}};

static FPiece MakePiece(const std::string& Look, const std::function<FVector(const FVector&)>& Place)
{
	FPiece Piece{Look, {}};
	std::ranges::transform(ProbePoints, std::back_inserter(Piece.Probes), Place);
	return Piece;
}

static FJson RunLayout(const ASplinelayActor& Actor, const std::string& Settings)
{
	const auto Write = [](const FVector& V) { return FJson({V.X, V.Y, V.Z}).dump(); };
	const USplineComponent& Spline = *Actor.Spline;
	std::ofstream Scene("scene.toml");
	Scene << "[meshes.slab]\nbox = [200, 50, 20]\nslots = ['top', 'sides']\n[[splines]]\n"
		  << "blend = 'hermite'\npoints = [\n";
	for (int32 Index = 0; Index < Actor.PointIds.Num(); ++Index)
	{
		const FInterpCurvePoint<FVector>& Point = Spline.GetSplinePointsPosition().Points[Index];
		const char* Types[] = {"linear", "curve", "constant", "curve", "curve"};
		Scene << "{ id = " << Actor.PointIds[Index] << ", type = '" << Types[Spline.GetSplinePointType(Index)]
			  << "', position = " << Write(Point.OutVal) << ", arrive = " << Write(Point.ArriveTangent)
			  << ", leave = " << Write(Point.LeaveTangent) << ", scale = " << Write(Spline.GetScaleAtSplinePoint(Index))
			  << ", up = " << Write(Spline.GetSplinePointsRotation().Points[Index].OutVal.RotateVector({0, 0, 1}))
			  << " },\n";
	}
	Scene << "]\n" << Settings;
	Scene.close();
	REQUIRE(std::system("splinelay layout scene.toml > report.json") == 0);
	return FJson::parse(std::ifstream("report.json"))["splines"][0];
}

static FVector ReadVector(const FJson& List) { return {List[0], List[1], List[2]}; }

static FPiece ReadRigidPiece(const std::string& Look, const FJson& Piece)
{
	const FJson& Quat = Piece["rotation"];
	const FTransform Transform(
		{Quat[0], Quat[1], Quat[2], Quat[3]}, ReadVector(Piece["position"]), ReadVector(Piece["scale"]));
	return MakePiece(Look, [&](const FVector& Probe) { return Transform.TransformPosition(Probe); });
}

static std::string ReadLook(const FJson& Entry)
{
	const FJson& Collision = Entry["collision"];
	return FJson({Entry["materials"], Entry["receive_decals"], Collision["type"],
					 Collision[Collision["response"] == "profile" ? "profile" : "response"]})
		.dump();
}

static std::vector<FPiece> ReadPieces(const FJson& Report)
{
	std::vector<FPiece> Pieces;
	for (const FJson& Group : Report["groups"])
	{
		for (const FJson& Instance : Group["instances"])
		{
			Pieces.push_back(ReadRigidPiece(ReadLook(Group), Instance));
		}
	}
	for (const FJson& Actor : Report["actors"])
	{
		Pieces.push_back(ReadRigidPiece(Actor["class"], Actor));
	}
	for (const FJson& Segment : Report["segments"])
	{
		// The plugin shows such a segment as a part of a chunk.
		if (Segment["needs_baking"].get<bool>())
		{
			continue;
		}
		StandIn::FBend Bend;
		Bend.Up = ReadVector(Segment["up"]);
		for (const int32 Side : {0, 1})
		{
			const FJson& End = Segment[Side == 0 ? "start" : "end"];
			Bend.Position[Side] = ReadVector(End["position"]);
			Bend.Tangent[Side] = ReadVector(End["tangent"]);
			Bend.Roll[Side] = End["roll"];
			Bend.Scale[Side] = {End["scale"][0], End["scale"][1]};
		}
		Pieces.push_back(MakePiece(
			ReadLook(Segment), [&](const FVector& Probe) { return Bend.Apply((Probe.X + 100) / 200, Probe); }));
	}
	return Pieces;
}

static std::string GetLook(const UStaticMeshComponent& Component)
{
	const FBodyInstance& Body = Component.StandInLook.Body;
	const char* Types[] = {"none", "query_only", "physics_only", "query_and_physics"};
	const char* Responses[] = {"ignore_all", "overlap_all", "block_all"};
	const bool bCustom = Body.StandInProfile == UCollisionProfile::CustomCollisionProfileName;
	const FJson Materials =
		FJson::array({ToText(GetNameSafe(Component.GetMaterial(0))), ToText(GetNameSafe(Component.GetMaterial(1)))});
	return FJson({Materials, Component.StandInLook.bReceivesDecals, Types[Body.StandInEnabled],
					 bCustom ? Responses[Body.StandInResponses.StandInAll] : ToText(Body.StandInProfile.ToString())})
		.dump();
}

static std::vector<FPiece> GetPieces(const FLevel& Level)
{
	std::vector<FPiece> Pieces;
	for (const USplinelayInstancesComponent* Group : Level.Get<USplinelayInstancesComponent>())
	{
		for (int32 Index = 0; Index < Group->GetInstanceCount(); ++Index)
		{
			FTransform Instance;
			Group->GetInstanceTransform(Index, Instance, false);
			// Only the component's own transform may mirror, or Unreal culls the wrong side.
			CHECK(Instance.GetScale3D().X * Instance.GetScale3D().Y * Instance.GetScale3D().Z >= 0);
			Pieces.push_back(MakePiece(GetLook(*Group),
				[&](const FVector& Probe)
				{ return Group->GetRelativeTransform().TransformPosition(Instance.TransformPosition(Probe)); }));
		}
	}
	for (const USplinelaySegmentComponent* Segment : Level.Get<USplinelaySegmentComponent>())
	{
		Pieces.push_back(MakePiece(GetLook(*Segment),
			[&](const FVector& Probe)
			{
				return Segment->GetRelativeTransform().TransformPosition(
					Segment->CalcSliceTransform(static_cast<float>(Probe.X)).TransformPosition(Probe));
			}));
	}
	for (const USplinelayChildActorComponent* Child : Level.Get<USplinelayChildActorComponent>())
	{
		Pieces.push_back(MakePiece(ToText(Child->GetChildActor()->GetClass()->GetName()),
			[&](const FVector& Probe) { return Child->GetRelativeTransform().TransformPosition(Probe); }));
	}
	return Pieces;
}

void ExpectLayout(const FLevel& Level, const std::string& Settings)
{
	for (USceneComponent* Component : Level.Get<USceneComponent>())
	{
		const bool bSettled = Component->GetAttachParent() == Level.Actor->Spline && Component->IsRegistered() &&
			Level.Actor->GetInstanceComponents().Contains(Component);
		REQUIRE((bSettled || Component == Level.Actor->Spline));
	}
	const std::vector<FPiece> Expected = ReadPieces(RunLayout(*Level.Actor, Settings));
	std::vector<FPiece> Shown = GetPieces(Level);
	REQUIRE(!Expected.empty());
	REQUIRE(Shown.size() == Expected.size());
	for (const FPiece& Piece : Expected)
	{
		const auto Found = std::ranges::find_if(Shown, [&](const FPiece& Other) { return Piece.Matches(Other); });
		REQUIRE_MESSAGE(Found != Shown.end(), "nothing shows ", Piece.Look, " near x = ", Piece.Probes[0].X);
		Shown.erase(Found);
	}
}
