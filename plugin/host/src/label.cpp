#include "splinelay/host/engine.h"

#include <array>
#include <charconv>
#include <string_view>

namespace splinelay::host {
namespace {

constexpr std::string_view label_prefix = "splinelay";
constexpr int label_base = 16;

} // namespace

std::string Label::to_text() const {
    std::string text(label_prefix);
    for (const uint64_t word : {static_cast<uint64_t>(key.kind), key.owner, key.section, uint64_t{key.ordinal},
                                uint64_t{key.role}, mould, style, content, order}) {
        char digits[16];
        text += '-';
        text.append(digits, std::to_chars(digits, digits + sizeof digits, word, label_base).ptr);
    }
    return text;
}

std::optional<Label> Label::from_text(const std::string &text) {
    if (text.compare(0, label_prefix.size(), label_prefix) != 0) {
        return std::nullopt;
    }
    std::array<uint64_t, 9> words{};
    const char *at = text.data() + label_prefix.size();
    const char *end = text.data() + text.size();
    for (uint64_t &word : words) {
        if (at == end || *at != '-') {
            return std::nullopt;
        }
        const auto parsed = std::from_chars(at + 1, end, word, label_base);
        if (parsed.ec != std::errc()) {
            return std::nullopt;
        }
        at = parsed.ptr;
    }
    const auto [kind, owner, section, ordinal, role, mould_hash, style_hash, content_hash, order_hash] = words;
    if (at != end || kind > static_cast<uint64_t>(Kind::actor) || ordinal > UINT32_MAX || role > UINT32_MAX) {
        return std::nullopt;
    }
    const Key parsed_key{static_cast<Kind>(kind), owner, section, static_cast<uint32_t>(ordinal),
                         static_cast<SplinelayRole>(role)};
    return Label{parsed_key, mould_hash, style_hash, content_hash, order_hash};
}

} // namespace splinelay::host
