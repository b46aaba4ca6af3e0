#include "glsl/spirv/relevance.h"

#include <algorithm>

namespace rastrum::glsl::spirv {
namespace {

bool isZero(const Module& module, Id id) {
  const Instruction& value = module[id];
  if (value.op == spv::OpConstantComposite)
    return std::ranges::all_of(value.operands, [&](Id part) { return isZero(module, part); });
  return value.op == spv::OpConstant && value[0] == 0;
}

bool multipliesByZero(const Module& module, const Instruction& user) {
  return (user.op == spv::OpFMul || user.op == spv::OpVectorTimesScalar) &&
         (isZero(module, user[0]) || isZero(module, user[1]));
}

}  // namespace

std::vector<bool> findRelevantValues(const Module& module) {
  std::vector<const Instruction*> users;
  module.forEachInstruction([&](const Instruction& user) { users.push_back(&user); });
  std::vector<bool> isRelevant(module.idCount());
  // Going backwards meets all users before their inputs, except for phis. So those go first.
  std::ranges::reverse(users);
  std::ranges::stable_partition(users, [](const Instruction* user) { return user->op == spv::OpPhi; });
  for (const Instruction* user : users) {
    const bool onlyPicks = user->op == spv::OpVectorShuffle || user->op == spv::OpCompositeExtract;
    if (multipliesByZero(module, *user) || (onlyPicks && !isRelevant[user->result])) continue;
    for (const Id input : user->inputs()) isRelevant[input] = true;
  }
  return isRelevant;
}

}  // namespace rastrum::glsl::spirv
