// A stand-in for the few parts of Unreal's API that the plugin uses, written from Epic's public reference.
// What Unreal lacks is in the StandIn namespace, or has a name that starts with StandIn.
// This file: containers, strings, logging and delegates.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#define ENGINE_MAJOR_VERSION 5
// A version may hide a class's functions but never change its data, as the tests are compiled once for all versions.
#ifndef ENGINE_MINOR_VERSION
#define ENGINE_MINOR_VERSION 8
#endif

using uint8 = unsigned char;
using uint16 = unsigned short;
using int32 = int;
using uint32 = unsigned int;
// Not int64_t, which is long on Linux.
using int64 = long long;
using uint64 = unsigned long long;
using UPTRINT = uint64;
using SIZE_T = size_t;
// Wide, so that text that misses its conversion does not compile.
using TCHAR = wchar_t;

#define TEXT(Text) L##Text
#define MAX_int32 INT32_MAX
#define check(Condition) ((Condition) ? void() : StandIn::Fail(#Condition))
enum
{
	INDEX_NONE = -1
};

namespace StandIn
{
[[noreturn]] inline void Fail(const char* What)
{
	std::fprintf(stderr, "Unreal would refuse this: %s\n", What);
	std::abort();
}

inline bool bIsCommandlet = false;

// Byte for byte, which is enough for text to survive the round trip.
inline std::string Narrow(const std::wstring& Text) { return {Text.begin(), Text.end()}; }
inline std::wstring Widen(const std::string& Text) { return {Text.begin(), Text.end()}; }
} // namespace StandIn

#define TCHAR_TO_UTF8(Text) StandIn::Narrow(Text).c_str()
#define UTF8_TO_TCHAR(Text) StandIn::Widen(Text).c_str()

template <typename T> std::remove_reference_t<T>&& MoveTemp(T&& Value)
{
	static_assert(std::is_lvalue_reference_v<T> && !std::is_const_v<std::remove_reference_t<T>>);
	return static_cast<std::remove_reference_t<T>&&>(Value);
}

template <typename T> class TArray
{
public:
	TArray() = default;
	TArray(std::initializer_list<T> List) : Items(List) {}

	int32 Num() const { return static_cast<int32>(Items.size()); }
	bool IsEmpty() const { return Items.empty(); }
	bool IsValidIndex(int32 Index) const { return Index >= 0 && Index < Num(); }
	T& operator[](int32 Index) { return Items.at(Index); }
	const T& operator[](int32 Index) const { return Items.at(Index); }
	const T* GetData() const { return Items.data(); }
	T* GetData() { return Items.data(); }
	T& Last() { return Items.back(); }
	auto begin() { return Items.begin(); }
	auto end() { return Items.end(); }
	auto begin() const { return Items.begin(); }
	auto end() const { return Items.end(); }

	int32 Add(T Item)
	{
		Items.push_back(std::move(Item));
		return Num() - 1;
	}
	void Append(const T* First, int32 Count) { Items.insert(end(), First, First + Count); }
	void Append(const TArray& Other) { Append(Other.GetData(), Other.Num()); }
	void Init(const T& Item, int32 Count) { Items.assign(Count, Item); }
	T& AddDefaulted_GetRef() { return Items.emplace_back(); }
	void Insert(T Item, int32 Index) { Items.insert(begin() + Index, std::move(Item)); }
	void RemoveAt(int32 Index) { Items.erase(begin() + Index); }
	template <typename Predicate> void RemoveAll(Predicate Matches) { std::erase_if(Items, Matches); }
	void SetNum(int32 Count) { Items.resize(Count); }
	void SetNumZeroed(int32 Count) { Items.resize(Count); }
	void Reserve(int32 Count) { Items.reserve(Count); }
	void Reset() { Items.clear(); }
	void Empty() { Items.clear(); }

	template <typename Other> bool Contains(const Other& Item) const
	{
		return std::find(begin(), end(), Item) != end();
	}
	template <typename Predicate> bool ContainsByPredicate(Predicate Matches) const
	{
		return std::any_of(begin(), end(), Matches);
	}
	template <typename Predicate> int32 IndexOfByPredicate(Predicate Matches) const
	{
		const auto Found = std::find_if(begin(), end(), Matches);
		return Found == end() ? INDEX_NONE : static_cast<int32>(Found - begin());
	}
	bool operator==(const TArray& Other) const { return Items == Other.Items; }

private:
	std::vector<T> Items;
};

template <typename T> using TArrayView = std::span<T>;
template <typename T, size_t Count> TArrayView<T> MakeArrayView(T (&Items)[Count]) { return Items; }

template <typename K, typename V> class TMap
{
public:
	int32 Num() const { return static_cast<int32>(Items.size()); }
	bool Contains(const K& Key) const { return Items.contains(Key); }
	V& Add(const K& Key, const V& Value) { return Items[Key] = Value; }
	V& FindOrAdd(const K& Key, const V& Value = V()) { return Items.try_emplace(Key, Value).first->second; }
	V FindRef(const K& Key) const { return Contains(Key) ? Items.at(Key) : V(); }
	auto begin() const { return Items.begin(); }
	auto end() const { return Items.end(); }
	void Remove(const K& Key) { Items.erase(Key); }
	void Empty() { Items.clear(); }

private:
	std::map<K, V> Items;
};

template <typename T> class TSet
{
public:
	void Add(const T& Item) { Items.insert(Item); }
	bool Contains(const T& Item) const { return Items.contains(Item); }

private:
	std::set<T> Items;
};

namespace ESearchCase
{
enum Type
{
	IgnoreCase
};
}

class FString
{
public:
	FString() = default;
	FString(const TCHAR* InText) : Text(InText) {}

	const TCHAR* operator*() const { return Text.c_str(); }
	bool IsEmpty() const { return Text.empty(); }
	void Empty() { Text.clear(); }
	FString Replace(const TCHAR* From, const TCHAR* To, ESearchCase::Type SearchCase) const
	{
		FString Result = *this;
		for (size_t At = 0; (At = Result.Text.find(From, At)) != std::wstring::npos; At += std::wcslen(To))
		{
			Result.Text.replace(At, std::wcslen(From), To);
		}
		return Result;
	}
	bool operator==(const FString&) const = default;
	friend FString operator+(const FString& A, const FString& B) { return (A.Text + B.Text).c_str(); }
	friend FString operator/(const FString& A, const FString& B) { return A + L"/" + B; }

	template <size_t Size, typename... Arguments>
	static FString Printf(const TCHAR (&Format)[Size], Arguments... Values)
	{
		static_assert(((std::is_arithmetic_v<Arguments> || std::is_same_v<Arguments, const TCHAR*>)&&...));
		const FString Wide = FString(Format).Replace(L"%s", L"%ls", ESearchCase::IgnoreCase);
		TCHAR Buffer[2048];
		check(std::swprintf(Buffer, std::size(Buffer), *Wide, Values...) >= 0);
		return Buffer;
	}

private:
	std::wstring Text;
};

/** Its text is kept for ever, so it is as cheap to copy as Unreal's. */
class FName
{
public:
	FName() = default;
	FName(const TCHAR* InText)
	{
		static std::set<std::wstring> Table;
		Text = Table.emplace(InText).first->c_str();
	}
	FName(const char* InText) : FName(UTF8_TO_TCHAR(InText)) {}

	FString ToString() const { return Text; }
	bool operator==(const FName& Other) const { return wcscasecmp(Text, Other.Text) == 0; }

private:
	const TCHAR* Text = L"None";
};
inline const FName NAME_None;

struct FText
{
	static FText FromString(const FString& Text) { return {Text}; }

	FString StandInText;
	const FString& ToString() const { return StandInText; }
};
#define LOCTEXT(Key, Text) \
	FText { (static_cast<void>(LOCTEXT_NAMESPACE Key), TEXT(Text)) }

template <typename Enum> class TEnumAsByte
{
public:
	TEnumAsByte(Enum InValue = {}) : Value(InValue) {}
	operator Enum() const { return Value; }

private:
	Enum Value;
};

template <typename T> class TGuardValue
{
public:
	TGuardValue(T& InTarget, const T& Value) : Target(InTarget), Old(InTarget) { Target = Value; }
	~TGuardValue() { Target = Old; }

private:
	T& Target;
	T Old;
};

template <typename Signature> using TFunction = std::function<Signature>;
template <typename Signature> using TFunctionRef = std::function<Signature>;

template <typename T> struct TPimplPtr : std::shared_ptr<T>
{
	void Reset() { this->reset(); }
};

/** What it makes must be freed on the same thread, as the plugin's state is not safe on any other. */
template <typename T, typename... Arguments> TPimplPtr<T> MakePimpl(Arguments&&... Values)
{
	const auto Free = [Maker = std::this_thread::get_id()](T* Object)
	{
		check(std::this_thread::get_id() == Maker);
		delete Object;
	};
	return {std::shared_ptr<T>(new T(std::forward<Arguments>(Values)...), Free)};
}

template <typename T> using TSharedPtr = std::shared_ptr<T>;
template <typename T> TSharedPtr<T> MakeShareable(T* Object) { return TSharedPtr<T>(Object); }

struct FMemory
{
	static void* Malloc(SIZE_T Size, uint32 Alignment)
	{
		return std::aligned_alloc(Alignment, (Size + Alignment - 1) / Alignment * Alignment);
	}
	static void Free(void* Memory) { std::free(Memory); }
};

struct FPlatformProperties
{
	static inline bool bStandInCooked = false;
	static bool RequiresCookedData() { return bStandInCooked; }
};

inline bool IsRunningCommandlet() { return StandIn::bIsCommandlet; }

namespace StandIn
{
/** What each category was told, by verbosity. */
struct FLogCategory
{
	std::vector<std::string> Log, Warning, Error;
};

inline std::vector<std::function<bool(float)>> Tickers;
} // namespace StandIn

#define DECLARE_LOG_CATEGORY_EXTERN(Name, Default, Compiled) extern StandIn::FLogCategory Name
#define DEFINE_LOG_CATEGORY(Name) StandIn::FLogCategory Name
#define UE_LOG(Category, Verbosity, ...) Category.Verbosity.push_back(StandIn::Narrow(*FString::Printf(__VA_ARGS__)))

template <typename Signature> struct TDelegate
{
	std::function<Signature> StandInCall;

	template <typename Lambda> static TDelegate CreateLambda(Lambda Body) { return {Body}; }
	template <typename Owner> static TDelegate CreateRaw(Owner* Object, void (Owner::*Method)())
	{
		return {[=] { (Object->*Method)(); }};
	}
};

struct FSimpleMulticastDelegate
{
	using FDelegate = TDelegate<void()>;
	std::function<void()> StandInListener = [] {};
	void Broadcast() const { StandInListener(); }
};
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE(Name) using Name = FSimpleMulticastDelegate

using FTickerDelegate = TDelegate<bool(float)>;
struct FTSTicker
{
	static FTSTicker GetCoreTicker() { return {}; }
	void AddTicker(const FTickerDelegate& Delegate, float Delay) { StandIn::Tickers.push_back(Delegate.StandInCall); }
};

class IModuleInterface
{
public:
	virtual ~IModuleInterface() = default;
	virtual void StartupModule() {}
	virtual void ShutdownModule() {}
};

struct FModuleManager
{
	template <typename Module> static Module& LoadModuleChecked(FName Name)
	{
		static Module Instance;
		[[maybe_unused]] static const bool bStarted = (Instance.StartupModule(), true);
		return Instance;
	}
};
#define IMPLEMENT_MODULE(Class, Name) \
	IModuleInterface& StandInLoad##Name() { return FModuleManager::LoadModuleChecked<Class>(#Name); }
