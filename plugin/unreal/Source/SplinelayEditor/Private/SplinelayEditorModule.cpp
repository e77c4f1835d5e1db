#include "CoreMinimal.h"
#include "Editor.h"
#include "Editor/UnrealEdEngine.h"
#include "Selection.h"
#include "Engine/StaticMesh.h"
#include "Modules/ModuleManager.h"
#include "ScopedTransaction.h"
#include "SplinelayActor.h"
#include "SplinelayEditorLibrary.h"
#include "SplinelayPreset.h"
#include "SplinelaySceneMenu.h"
#include "SplinelayVisualizer.h"
#include "ToolMenus.h"
#include "UnrealEdGlobals.h"

#define LOCTEXT_NAMESPACE "Splinelay"

/** Adds Splinelay's commands to the menus, and its handles to the viewport. */
class FSplinelayEditorModule : public IModuleInterface
{
public:
	virtual void StartupModule() override
	{
		UToolMenus::RegisterStartupCallback(
			FSimpleMulticastDelegate::FDelegate::CreateRaw(this, &FSplinelayEditorModule::ExtendMenu));
		// A commandlet has no viewport.
		if (GUnrealEd)
		{
			HandlesClassName = USplinelayHandlesComponent::StaticClass()->GetFName();
			GUnrealEd->RegisterComponentVisualizer(HandlesClassName, MakeShareable(new FSplinelayVisualizer));
		}
	}

	virtual void ShutdownModule() override
	{
		UToolMenus::UnRegisterStartupCallback(this);
		UToolMenus::UnregisterOwner(this);
		if (GUnrealEd)
		{
			GUnrealEd->UnregisterComponentVisualizer(HandlesClassName);
		}
	}

private:
	/** The class itself may be gone by the shutdown. */
	FName HandlesClassName;

	static TArray<ASplinelayActor*> GetSelection()
	{
		TArray<ASplinelayActor*> Actors;
		GEditor->GetSelectedActors()->GetSelectedObjects<ASplinelayActor>(Actors);
		return Actors;
	}

	/** Runs a command on each selected actor that it suits, as one undo step. */
	static FUIAction ForEach(const FText& Title, bool (*Command)(ASplinelayActor*), bool bOnlyBaked)
	{
		const auto GetActors = [bOnlyBaked]
		{
			TArray<ASplinelayActor*> Actors = GetSelection();
			Actors.RemoveAll([bOnlyBaked](const ASplinelayActor* Actor) { return bOnlyBaked && !Actor->IsBaked(); });
			return Actors;
		};
		const auto Execute = [Title, Command, GetActors]
		{
			const FScopedTransaction Transaction(Title);
			for (ASplinelayActor* Actor : GetActors())
			{
				Command(Actor);
			}
		};
		FUIAction Action(FExecuteAction::CreateLambda(Execute));
		Action.IsActionVisibleDelegate =
			FIsActionButtonVisible::CreateLambda([GetActors] { return !GetActors().IsEmpty(); });
		return Action;
	}

	/** Makes an asset of each selected actor, and shows them in the Content Browser. */
	static FUIAction ForSelection(UObject* (*MakeAsset)(ASplinelayActor*))
	{
		const auto Execute = [MakeAsset]
		{
			TArray<UObject*> Assets;
			for (ASplinelayActor* Actor : GetSelection())
			{
				if (UObject* Asset = MakeAsset(Actor))
				{
					Assets.Add(Asset);
				}
			}
			GEditor->SyncBrowserToObjects(Assets);
		};
		FUIAction Action(FExecuteAction::CreateLambda(Execute));
		Action.IsActionVisibleDelegate = FIsActionButtonVisible::CreateLambda([] { return !GetSelection().IsEmpty(); });
		return Action;
	}

	void ExtendMenu()
	{
		const FToolMenuOwnerScoped Owner(this);
		Splinelay::AddSceneCommands();
		FToolMenuSection& Section =
			UToolMenus::Get()->ExtendMenu("LevelEditor.ActorContextMenu")->FindOrAddSection("Splinelay");
		const FText Bake = LOCTEXT("Bake", "Bake Splinelay in Place");
		Section.AddMenuEntry("SplinelayBake", Bake,
			LOCTEXT("BakeTip",
				"Turns each selected Splinelay actor into plain actors with static meshes, or updates those."),
			FSlateIcon(), ForEach(Bake, &USplinelayEditorLibrary::BakeInPlace, /*bOnlyBaked=*/false));
		const FText Unbake = LOCTEXT("Unbake", "Unbake Splinelay");
		Section.AddMenuEntry("SplinelayUnbake", Unbake,
			LOCTEXT("UnbakeTip", "Deletes the baked actors of each selected Splinelay actor, and makes it live again."),
			FSlateIcon(), ForEach(Unbake, &USplinelayEditorLibrary::Unbake, /*bOnlyBaked=*/true));
		Section.AddMenuEntry("SplinelayMerge", LOCTEXT("Merge", "Merge Splinelay to Static Mesh"),
			LOCTEXT("MergeTip", "Makes a static mesh of each selected Splinelay actor, in the Splinelay folder."),
			FSlateIcon(),
			ForSelection(
				[](ASplinelayActor* Actor) -> UObject* { return USplinelayEditorLibrary::MergeToStaticMesh(Actor); }));
		Section.AddMenuEntry("SplinelayCreatePreset", LOCTEXT("CreatePreset", "Create Splinelay Preset"),
			LOCTEXT("CreatePresetTip", "Makes a preset of each selected Splinelay actor, in the Splinelay folder."),
			FSlateIcon(),
			ForSelection(
				[](ASplinelayActor* Actor) -> UObject* { return USplinelayEditorLibrary::CreatePreset(Actor); }));
	}
};

#undef LOCTEXT_NAMESPACE

IMPLEMENT_MODULE(FSplinelayEditorModule, SplinelayEditor)
