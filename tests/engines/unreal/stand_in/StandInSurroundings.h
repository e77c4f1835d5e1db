// What lies around a Splinelay actor: colliders to trace against, and files.
#pragma once

#include "StandInComponents.h"

#include <filesystem>

class ULandscapeLayerInfoObject;

class ALandscapeProxy : public AActor
{
public:
	STAND_IN_CLASS(ALandscapeProxy)

	static ULandscapeLayerInfoObject* VisibilityLayer;
};

enum EObjectTypeQuery : int
{
	ObjectTypeQuery1,
	ObjectTypeQuery2,
	ObjectTypeQuery_MAX = 32
};

struct UEngineTypes
{
	static EObjectTypeQuery ConvertToObjectType(ECollisionChannel Channel)
	{
		return static_cast<EObjectTypeQuery>(Channel);
	}
};

struct FCollisionObjectQueryParams
{
	explicit FCollisionObjectQueryParams(int32 Bits) : ObjectTypesToQuery(Bits) {}
	explicit FCollisionObjectQueryParams(ECollisionChannel Channel) : ObjectTypesToQuery(1 << Channel) {}
	explicit FCollisionObjectQueryParams(const TArray<TEnumAsByte<EObjectTypeQuery>>& Types)
	{
		for (const EObjectTypeQuery Type : Types)
		{
			ObjectTypesToQuery |= 1 << Type;
		}
	}

	int32 ObjectTypesToQuery = 0;
};

struct FCollisionQueryParams
{
	void AddIgnoredComponent(const UPrimitiveComponent* Component) { StandInIgnored.Add(Component); }

	bool bTraceComplex = false;
	TArray<const UPrimitiveComponent*> StandInIgnored;
};

struct FHitResult
{
	UPrimitiveComponent* GetComponent() const { return StandInComponent; }
	AActor* GetActor() const { return StandInComponent->GetOwner(); }

	FVector ImpactPoint, ImpactNormal;
	UPrimitiveComponent* StandInComponent = nullptr;
};

/** Only for rays that go straight down. */
inline bool UWorld::LineTraceSingleByObjectType(FHitResult& OutHit, const FVector& Start, const FVector& End,
	const FCollisionObjectQueryParams& Types, const FCollisionQueryParams& Params) const
{
	check(Start.X == End.X && Start.Y == End.Y && Types.ObjectTypesToQuery != 0);
	OutHit = {End, {}, nullptr};
	for (const FStandInPlane& Plane : StandInPlanes)
	{
		const double Height = Plane.Height + Plane.Slope * Start.X;
		if (Height <= Start.Z && Height >= OutHit.ImpactPoint.Z && !Params.StandInIgnored.Contains(Plane.Component) &&
			(Types.ObjectTypesToQuery >> Plane.Component->StandInLook.Body.StandInObjectType & 1) != 0)
		{
			OutHit = {{Start.X, Start.Y, Height}, FVector(-Plane.Slope, 0, 1).GetSafeNormal(), Plane.Component};
		}
	}
	return OutHit.StandInComponent != nullptr;
}

struct FFilePath
{
	FString FilePath;
};

struct FPaths
{
	static FString ProjectDir() { return L"Project"; }
	static FString ConvertRelativePathToFull(const FString& Base, const FString& Path)
	{
		const FString Joined = (*Path)[0] == L'/' ? Path : Base / Path;
		return StandIn::Widen(std::filesystem::path(StandIn::Narrow(*Joined)).lexically_normal()).c_str();
	}
	static FString ConvertRelativePathToFull(const FString& Path) { return ConvertRelativePathToFull(L"", Path); }
};

/** The files are in memory. */
class IFileManager
{
public:
	static IFileManager& Get()
	{
		static IFileManager Manager;
		return Manager;
	}
	bool Move(
		const TCHAR* To, const TCHAR* From, bool Replace, bool EvenIfReadOnly, bool Attributes, bool bDoNotRetryOrError)
	{
		if (bStandInReadOnly && !EvenIfReadOnly && StandInFiles.contains(To))
		{
			return false;
		}
		StandInFiles[To] = StandInFiles.extract(From).mapped();
		return true;
	}

	std::map<std::wstring, std::string> StandInFiles;
	bool bStandInReadOnly = false;
};

enum class ESymlinkResult
{
	NonSymlink,
	Symlink
};

struct IPlatformFile
{
	ESymlinkResult IsSymlink(const TCHAR* Path) const
	{
		return StandInLinks.contains(Path) ? ESymlinkResult::Symlink : ESymlinkResult::NonSymlink;
	}
	bool FileExists(const TCHAR* Path) const { return IFileManager::Get().StandInFiles.contains(Path); }
	bool DeleteFile(const TCHAR* Path) const { return IFileManager::Get().StandInFiles.erase(Path) > 0; }

	std::set<std::wstring> StandInLinks;
};

struct FPlatformFileManager
{
	static FPlatformFileManager Get() { return {}; }
	IPlatformFile& GetPlatformFile() const
	{
		static IPlatformFile Files;
		return Files;
	}
};

struct FFileHelper
{
	static bool LoadFileToArray(TArray<uint8>& Out, const TCHAR* Path, uint32 Flags)
	{
		const auto& Files = IFileManager::Get().StandInFiles;
		for (const char Byte : Files.contains(Path) ? Files.at(Path) : "")
		{
			Out.Add(Byte);
		}
		return Files.contains(Path);
	}
	static bool SaveArrayToFile(TArrayView<const uint8> Bytes, const TCHAR* Path)
	{
		IFileManager::Get().StandInFiles[Path].assign(Bytes.begin(), Bytes.end());
		return true;
	}
};
