"""Learn to score low, and plot the exact loss: python examples/q_learning.py [EPISODES] [FILE]"""

import sys

import matplotlib.pyplot as plt
import numpy as np

import shutbox
from shutbox.gym import ShutTheBox

episodes = int(sys.argv[1]) if len(sys.argv) > 1 else 200_000
env, random = ShutTheBox(objective="score"), np.random.default_rng(0)
q = np.where(env.masks, 0.0, -np.inf)  # no reward is above 0, so untried actions look best
updates, losses = np.zeros(q.shape), {}
graded = set(np.geomspace(100, episodes, 40).round())

for episode in range(1, episodes + 1):
    observation, info = env.reset(seed=0 if episode == 1 else None)
    is_over = False
    while not is_over:
        state, legal = info["state"], info["action_mask"].nonzero()[0]
        action = random.choice(legal) if random.random() < 0.3 else q[state].argmax()
        observation, reward, is_over, _, info = env.step(action)
        target = reward if is_over else q[info["state"]].max()
        updates[state, action] += 1
        q[state, action] += (target - q[state, action]) / updates[state, action] ** 0.7
    if episode in graded:
        losses[episode] = env.evaluate(q)["total_loss"]
        print(f"After {episode} episodes the loss is {losses[episode]:.4f}")

box = shutbox.Tablebase()
to_beat, rule, dice = min(
    (box.evaluate(objective="score", otherwise=rule, dice_strategy=dice)["total_loss"], rule, dice)
    for rule in ("fewest_tiles", "highest_tile", "lowest_tiles", "most_tiles")
    for dice in ("fewest", "most")
)
print(f"The best rule of thumb, {rule} with the {dice} dice, loses {to_beat:.4f}")
plt.loglog([*losses], [*losses.values()], label="Q-learning")
plt.axhline(to_beat, color="gray", linestyle="--", label=f"{rule}, with the {dice} dice")
plt.gca().set(xlabel="Episodes", ylabel="Exact loss, in points a turn")
plt.legend()
plt.savefig(sys.argv[2] if len(sys.argv) > 2 else "q_learning.png")
