#include "SplinelayPresetExtras.h"

#include "PhysicalMaterials/PhysicalMaterial.h"
#include "SplinelayConvert.h"
#include "SplinelayPreset.h"
#include "VT/RuntimeVirtualTexture.h"

#include <algorithm>
#include <type_traits>

namespace Splinelay
{
using FExtras = splinelay::host::Extras;

static constexpr const char* OrientationKey = "engine.unreal.orientation";

TArray<FString> PackExtras(const FExtras& Extras)
{
	TArray<FString> Packed;
	for (const auto& [Key, Value] : Extras)
	{
		Packed.Add(ToUnreal(Key));
		Packed.Add(ToUnreal(Value));
	}
	return Packed;
}

FExtras UnpackExtras(const TArray<FString>& Packed)
{
	FExtras Extras;
	for (int32 Index = 0; Index + 1 < Packed.Num(); Index += 2)
	{
		Extras[ToLibrary(Packed[Index])] = ToLibrary(Packed[Index + 1]);
	}
	return Extras;
}

/** Visits each template of a loft, a layer, a row or a fill, with its key. */
template <typename EntryType, typename VisitType> static void ForEachTemplate(EntryType& Entry, const VisitType& Visit)
{
	if constexpr (std::is_same_v<std::remove_const_t<EntryType>, FSplinelayLoft>)
	{
		Visit("engine.unreal.chunk_template", Entry.Template);
	}
	else if constexpr (!std::is_same_v<std::remove_const_t<EntryType>, FSplinelayActorRow>)
	{
		Visit("engine.unreal.instances_template", Entry.Template.Instances);
		Visit("engine.unreal.segment_template", Entry.Template.Segment);
		Visit("engine.unreal.chunk_template", Entry.Template.Chunk);
	}
}

/** Returns whether the project has such a class. */
template <typename ComponentType> static bool LoadTemplate(const FString& Path, TSubclassOf<ComponentType>& Out)
{
	Out = LoadClass<ComponentType>(nullptr, *Path);
	return Out.Get() != nullptr;
}

static constexpr const char* ProfileKey = "engine.unreal.collision_profile";
static constexpr const char* PhysicalMaterialKey = "engine.unreal.physical_material";
static constexpr const char* NavigationKey = "engine.unreal.navigation";
static constexpr const char* VirtualTexturesKey = "engine.unreal.virtual_textures";
static constexpr const char* MainPassKey = "engine.unreal.draw_in_main_pass";

static void GiveComponentSettings(const FSplinelayComponentSettings& From, FExtras& Out)
{
	if (From.CollisionProfile.Name != NAME_None)
	{
		Out[ProfileKey] = ToLibrary(From.CollisionProfile.Name.ToString());
	}
	if (From.PhysicalMaterial)
	{
		Out[PhysicalMaterialKey] = ToLibrary(From.PhysicalMaterial->GetPathName());
	}
	if (From.Navigation != ESplinelayNavigation::Default)
	{
		Out[NavigationKey] = From.Navigation == ESplinelayNavigation::Affects ? "affects" : "ignored";
	}
	// No asset's path has a space.
	std::string Paths;
	for (const TObjectPtr<URuntimeVirtualTexture>& Texture : From.VirtualTextures)
	{
		Paths += Texture ? " " + ToLibrary(Texture->GetPathName()) : std::string();
	}
	if (!Paths.empty())
	{
		Out[VirtualTexturesKey] = Paths.substr(1);
	}
	if (From.DrawInMainPass != ERuntimeVirtualTextureMainPassType::Exclusive)
	{
		Out[MainPassKey] = From.DrawInMainPass == ERuntimeVirtualTextureMainPassType::Always ? "always" : "never";
	}
}

/** Takes the keys that it can use out of Left. The others stay there, for saving. */
static void TakeComponentSettings(FExtras& Left, FSplinelayComponentSettings& Out, TArray<FString>& OutWarnings)
{
	const auto TakeKey = [&](const char* Key, const auto& Use)
	{
		if (Left.count(Key) == 0 || Use(Left[Key]))
		{
			Left.erase(Key);
			return;
		}
		OutWarnings.Add(FString::Printf(TEXT("%s: the project cannot use \"%s\". It is kept for saving."),
			*ToUnreal(std::string(Key)), *ToUnreal(Left[Key])));
	};
	TakeKey(ProfileKey,
		[&Out](const std::string& Name)
		{
			// Unreal stops at a longer name.
			constexpr size_t LongestName = 1000;
			Out.CollisionProfile.Name = Name.size() <= LongestName ? FName(*ToUnreal(Name)) : FName();
			return Name.size() <= LongestName;
		});
	TakeKey(PhysicalMaterialKey,
		[&Out](const std::string& Path)
		{
			Out.PhysicalMaterial = LoadObject<UPhysicalMaterial>(nullptr, *ToUnreal(Path));
			return Out.PhysicalMaterial.Get() != nullptr;
		});
	TakeKey(NavigationKey,
		[&Out](const std::string& Word)
		{
			Out.Navigation = Word == "affects" ? ESplinelayNavigation::Affects : Out.Navigation;
			Out.Navigation = Word == "ignored" ? ESplinelayNavigation::Ignored : Out.Navigation;
			return Out.Navigation != ESplinelayNavigation::Default;
		});
	TakeKey(VirtualTexturesKey,
		[&Out](const std::string& Paths)
		{
			for (size_t Start = 0, End = 0; Start < Paths.size(); Start = End + 1)
			{
				End = std::min(Paths.find(' ', Start), Paths.size());
				const FString Path = ToUnreal(Paths.substr(Start, End - Start));
				Out.VirtualTextures.Add(LoadObject<URuntimeVirtualTexture>(nullptr, *Path));
				if (!Out.VirtualTextures.Last())
				{
					Out.VirtualTextures.Empty();
					return false;
				}
			}
			return true;
		});
	TakeKey(MainPassKey,
		[&Out](const std::string& Word)
		{
			Out.DrawInMainPass = Word == "always" ? ERuntimeVirtualTextureMainPassType::Always : Out.DrawInMainPass;
			Out.DrawInMainPass = Word == "never" ? ERuntimeVirtualTextureMainPassType::Never : Out.DrawInMainPass;
			return Out.DrawInMainPass != ERuntimeVirtualTextureMainPassType::Exclusive;
		});
}

template <typename EntryType>
static void TakeEachExtras(const std::map<size_t, FExtras>& From, TArray<EntryType>& Out, TArray<FString>& OutWarnings)
{
	for (const auto& [Index, Own] : From)
	{
		FExtras Left = Own;
		EntryType& Entry = Out[static_cast<int32>(Index)];
		ForEachTemplate(Entry,
			[&](const char* Key, auto& Template)
			{
				if (Left.count(Key) == 0 || LoadTemplate(ToUnreal(Left[Key]), Template))
				{
					Left.erase(Key);
					return;
				}
				OutWarnings.Add(FString::Printf(
					TEXT("The project has no template %s. It is kept for saving."), *ToUnreal(Left[Key])));
			});
		if constexpr (!std::is_same_v<EntryType, FSplinelayActorRow>)
		{
			TakeComponentSettings(Left, Entry.Component, OutWarnings);
		}
		Entry.FileExtras = PackExtras(Left);
	}
}

template <typename EntryType> static void GiveEachExtras(const TArray<EntryType>& From, std::map<size_t, FExtras>& Out)
{
	for (int32 Index = 0; Index < From.Num(); ++Index)
	{
		FExtras& Own = Out[static_cast<size_t>(Index)] = UnpackExtras(From[Index].FileExtras);
		if constexpr (!std::is_same_v<EntryType, FSplinelayActorRow>)
		{
			GiveComponentSettings(From[Index].Component, Own);
		}
		ForEachTemplate(From[Index],
			[&](const char* Key, const auto& Template)
			{
				if (const UClass* Class = Template.Get())
				{
					Own[Key] = ToLibrary(Class->GetPathName());
				}
			});
	}
}

void TakeExtras(const splinelay::host::Preset& From, USplinelayPreset& Out)
{
	FExtras Left = From.extras;
	const auto Orientation = Left.extract(OrientationKey);
	const bool bTransport = Orientation && Orientation.mapped() == "transport";
	Out.Orientation = bTransport ? ESplinelayOrientation::Transport : ESplinelayOrientation::Upright;
	Out.FileExtras = PackExtras(Left);
	TakeEachExtras(From.loft_extras, Out.Lofts, Out.Warnings);
	TakeEachExtras(From.layer_extras, Out.MeshLayers, Out.Warnings);
	TakeEachExtras(From.actor_row_extras, Out.ActorRows, Out.Warnings);
	TakeEachExtras(From.fill_extras, Out.Fills, Out.Warnings);
}

void GiveExtras(const USplinelayPreset& From, splinelay::host::Preset& Out)
{
	Out.extras = UnpackExtras(From.FileExtras);
	if (From.Orientation == ESplinelayOrientation::Transport)
	{
		Out.extras[OrientationKey] = "transport";
	}
	GiveEachExtras(From.Lofts, Out.loft_extras);
	GiveEachExtras(From.MeshLayers, Out.layer_extras);
	GiveEachExtras(From.ActorRows, Out.actor_row_extras);
	GiveEachExtras(From.Fills, Out.fill_extras);
}
} // namespace Splinelay
