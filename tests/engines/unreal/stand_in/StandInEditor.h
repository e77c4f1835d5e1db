// Assets, transactions, menus, the selection and automation tests.
#pragma once

#include "StandInLandscape.h"
#include "StandInViewport.h"

inline UPackage* CreatePackage(const TCHAR* Name)
{
	check(!StandIn::FindObject(Name));
	return StandIn::Make<UPackage>(Name);
}

struct FPackageName
{
	static inline std::set<std::wstring> StandInSaved;

	static bool DoesPackageExist(const FString& Name) { return StandInSaved.contains(*Name); }
	static FString GetShortName(const FString& Name) { return std::wcsrchr(*Name, L'/') + 1; }
	static bool IsValidLongPackageName(const FString& Name, bool bIncludeReadOnlyRoots, FText* OutReason)
	{
		*OutReason = {L"it is not under a content root, or has a space"};
		return std::wstring(*Name).starts_with(L"/Game/") && !std::wcschr(*Name, L' ');
	}
};

struct UEngine
{
	/** Takes what the nearest base of both has, which is enough for the components that draw. */
	static void CopyPropertiesForUnrelatedObjects(UObject* From, UObject* To)
	{
		CastChecked<UPrimitiveComponent>(To)->UPrimitiveComponent::StandInCopy(*From);
	}
};

/** One that is opened inside another is part of that. */
class FScopedTransaction
{
public:
	static inline std::vector<ITransaction> StandInDone;

	explicit FScopedTransaction(const FText& Title) { GUndo = GUndo ? GUndo : &Own; }
	~FScopedTransaction()
	{
		if (GUndo == &Own)
		{
			StandInDone.push_back(std::move(Own));
			GUndo = nullptr;
		}
	}

	static void StandInUndo()
	{
		const ITransaction Last = std::move(StandInDone.back());
		StandInDone.pop_back();
		for (const auto& Record : Last.StandInRecords)
		{
			Record.second();
		}
		for (const auto& Record : Last.StandInRecords)
		{
			if (AActor* Actor = Cast<AActor>(Record.first))
			{
				Actor->UnregisterAllComponents();
				if (IsValid(Actor))
				{
					Actor->RegisterAllComponents();
					Actor->OnConstruction({});
				}
			}
		}
	}

private:
	ITransaction Own;
};

namespace ObjectTools
{
inline FString SanitizeObjectName(const FString& Name)
{
	std::wstring Text = *Name;
	std::replace(Text.begin(), Text.end(), L' ', L'_');
	return Text.c_str();
}
} // namespace ObjectTools

class IAssetTools
{
public:
	void CreateUniqueAssetName(
		const FString& BasePackageName, const FString& Suffix, FString& OutPackageName, FString& OutAssetName)
	{
		OutPackageName = BasePackageName + Suffix;
		for (int32 Number = 1; StandIn::FindObject(OutPackageName); ++Number)
		{
			OutPackageName = FString::Printf(L"%s%s%d", *BasePackageName, *Suffix, Number);
		}
		OutAssetName = std::wcsrchr(*OutPackageName, L'/') + 1;
	}
};

class FAssetToolsModule : public IModuleInterface
{
public:
	IAssetTools& Get() { return Tools; }

private:
	IAssetTools Tools;
};

class UBlueprint : public UObject
{
public:
	STAND_IN_CLASS(UBlueprint)

	TSubclassOf<UObject> GeneratedClass;
};

struct FAssetData
{
	UObject* GetAsset() const { return StandInAsset; }

	FName AssetName;
	UObject* StandInAsset;
};

struct FAssetRegistryModule : IModuleInterface
{
	FAssetRegistryModule& Get() { return *this; }
	void GetAssetsByClass(const UClass* Class, TArray<FAssetData>& Out, bool bSearchSubClasses) const
	{
		for (UObject* Asset : StandInAssets)
		{
			if (Asset->GetClass() == Class)
			{
				Out.Add({*Asset->GetName(), Asset});
			}
		}
	}

	static inline TArray<UObject*> StandInAssets;
	static void AssetCreated(UObject* Asset) { StandInAssets.Add(Asset); }
};

struct USelection
{
	TArray<UObject*> StandInObjects;

	template <typename T> void GetSelectedObjects(TArray<T*>& Out) const
	{
		for (UObject* Object : StandInObjects)
		{
			if (Cast<T>(Object))
			{
				Out.Add(Cast<T>(Object));
			}
		}
	}
};

struct FWorldContext
{
	UWorld* World() const { return StandInWorld; }
	UWorld* StandInWorld = nullptr;
};

struct UEditorEngine
{
	FWorldContext& GetEditorWorldContext(bool bEnsureIsGWorld) { return StandInContext; }
	USelection* GetSelectedActors() { return &StandInSelection; }
	void UndoTransaction() { FScopedTransaction::StandInUndo(); }
	void ResetTransaction(const FText& Reason) { FScopedTransaction::StandInDone.clear(); }
	void SyncBrowserToObjects(const TArray<UObject*>& Objects) { StandInShown = Objects; }

	FWorldContext StandInContext;
	USelection StandInSelection;
	TArray<UObject*> StandInShown;
};
inline UEditorEngine* const GEditor = new UEditorEngine;

/** Its dialogs answer with StandInChoice, and an empty one cancels them. */
struct IDesktopPlatform
{
	bool OpenFileDialog(const void* Parent, const FString& Title, const FString& DefaultPath,
		const FString& DefaultFile, const FString& Types, uint32 Flags, TArray<FString>& OutFiles) const
	{
		OutFiles = StandInChoice;
		return !OutFiles.IsEmpty();
	}
	bool SaveFileDialog(const void* Parent, const FString& Title, const FString& DefaultPath,
		const FString& DefaultFile, const FString& Types, uint32 Flags, TArray<FString>& OutFiles) const
	{
		return OpenFileDialog(Parent, Title, DefaultPath, DefaultFile, Types, Flags, OutFiles);
	}

	TArray<FString> StandInChoice;
};

struct FDesktopPlatformModule
{
	static IDesktopPlatform* Get()
	{
		static IDesktopPlatform Desktop;
		return &Desktop;
	}
};

namespace EAppMsgType
{
enum Type
{
	Ok
};
}

struct FMessageDialog
{
	static inline FString StandInShown;
	static void Open(EAppMsgType::Type Type, const FText& Message) { StandInShown = Message.ToString(); }
};

using FExecuteAction = TDelegate<void()>;
using FIsActionButtonVisible = TDelegate<bool()>;
struct FSlateIcon
{
};

struct FUIAction
{
	explicit FUIAction(const FExecuteAction& InExecuteAction = {}) : ExecuteAction(InExecuteAction) {}

	FExecuteAction ExecuteAction;
	FIsActionButtonVisible IsActionVisibleDelegate;
};

struct FToolMenuSection
{
	static inline std::map<std::wstring, FUIAction> StandInEntries;
	void AddMenuEntry(
		FName Name, const FText& Label, const FText& ToolTip, const FSlateIcon& Icon, const FUIAction& Action)
	{
		StandInEntries[*Label.ToString()] = Action;
	}
};

struct UToolMenu
{
	FToolMenuSection StandInSection;
	FToolMenuSection& FindOrAddSection(FName Name) { return StandInSection; }
};

struct FToolMenuOwnerScoped
{
	explicit FToolMenuOwnerScoped(void* Owner) {}
};

struct UToolMenus
{
	static UToolMenus* Get()
	{
		static UToolMenus Menus;
		return &Menus;
	}
	static void RegisterStartupCallback(const FSimpleMulticastDelegate::FDelegate& Delegate) { Delegate.StandInCall(); }
	static void UnRegisterStartupCallback(const void* Owner) {}
	static void UnregisterOwner(void* Owner) { FToolMenuSection::StandInEntries.clear(); }
	UToolMenu* ExtendMenu(FName Name) { return &StandInMenu; }

	UToolMenu StandInMenu;
};

namespace EAutomationTestFlags
{
enum
{
	EditorContext = 1,
	ProductFilter = 2
};
}

class FAutomationTestBase
{
public:
	static inline std::vector<FAutomationTestBase*> StandInTests;

	explicit FAutomationTestBase(const char* Name, int Flags) : StandInName(Name) { StandInTests.push_back(this); }
	virtual ~FAutomationTestBase() = default;
	virtual bool RunTest(const FString& Parameters) = 0;

	bool TestTrue(const TCHAR* What, bool bValue)
	{
		StandInErrors += bValue ? "" : StandIn::Narrow(What) + "; ";
		return bValue;
	}
	bool TestEqual(const TCHAR* What, int32 Actual, int32 Expected) { return TestTrue(What, Actual == Expected); }
	bool TestEqual(const TCHAR* What, FVector Actual, FVector Expected, float Tolerance)
	{
		return TestTrue(What, Actual.Equals(Expected, Tolerance));
	}

	std::string StandInName;
	std::string StandInErrors;
};

#define IMPLEMENT_SIMPLE_AUTOMATION_TEST(Class, Name, Flags) \
	struct Class : FAutomationTestBase \
	{ \
		Class() : FAutomationTestBase(Name, Flags) {} \
		bool RunTest(const FString& Parameters) override; \
	}; \
	static Class Class##Instance;
