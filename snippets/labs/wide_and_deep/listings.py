"""What students see."""

# --8<-- [start:patients]
import keras
import matplotlib.pyplot as plt
import numpy as np
from sklearn.datasets import load_diabetes
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler

SEED = 0
patients = load_diabetes(scaled=False)
print(*patients.feature_names)

rows = np.arange(len(patients.target))
rest, test = train_test_split(rows, test_size=96, random_state=SEED)
train, valid = train_test_split(rest, test_size=64, random_state=SEED)
print("train, valid, test:", len(train), len(valid), len(test))


def standardise(values: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Scale each column by its mean and deviation in these rows."""
    return StandardScaler().fit(values[rows]).transform(values)


X = standardise(patients.data, train)
y = standardise(patients.target[:, None], train)
# --8<-- [end:patients]

# --8<-- [start:baselines]
from sklearn.linear_model import LinearRegression


def error(guess: np.ndarray) -> float:
    """The mean squared error on the test patients."""
    return float(np.mean((guess - y[test]) ** 2))


line = LinearRegression().fit(X[train], y[train])
mean_error = error(y[train].mean())
line_error = error(line.predict(X[test]))
print(f"always the mean:   {mean_error:.2f}")
print(f"linear regression: {line_error:.2f}")
# --8<-- [end:baselines]

# --8<-- [start:model]
from keras import Input, Model
from keras.layers import Dense, concatenate

WIDE, DEEP = X[:, :4], X[:, 2:]


def wide_and_deep(units: int) -> Model:
    keras.utils.set_random_seed(SEED)
    wide = Input(WIDE.shape[1:], name="wide")
    deep = Input(DEEP.shape[1:], name="deep")
    hidden1 = Dense(units, activation="relu")(deep)
    hidden2 = Dense(units, activation="relu")(hidden1)
    main = Dense(1, name="main")(concatenate([wide, hidden2]))
    aux = Dense(1, name="aux")(hidden2)
    return Model([wide, deep], [main, aux])


model = wide_and_deep(units=30)
print("parameters:", model.count_params())
# --8<-- [end:model]


# --8<-- [start:fit]
def batch(rows: np.ndarray) -> tuple:
    """One array for each input, and one for each output."""
    return [WIDE[rows], DEEP[rows]], [y[rows], y[rows]]


def fit(model: Model, weights: list, optimizer: str = "sgd") -> dict:
    model.compile(optimizer, ["mse", "mse"], loss_weights=weights)
    return model.fit(
        *batch(train),
        validation_data=batch(valid),
        epochs=30,
        verbose=0,
    ).history


history = fit(model, weights=[0.9, 0.1])

plt.figure(figsize=(4.5, 3), layout="constrained")
styles = {"main_loss": "-", "val_main_loss": "--", "aux_loss": ":"}
for name, style in styles.items():
    losses = history[name]
    plt.plot(range(1, len(losses) + 1), losses, style, label=name)
plt.xlabel("epoch")
plt.ylabel("MSE")
plt.legend()
plt.show()
# --8<-- [end:fit]

# --8<-- [start:verdict]
inputs, _ = batch(test)
main, aux = model.predict(inputs, verbose=0)
print(f"always the mean:   {mean_error:.2f}")
print(f"linear regression: {line_error:.2f}")
print(f"Wide & Deep, main: {error(main):.2f}")
print(f"Wide & Deep, aux:  {error(aux):.2f}")

straight = line.predict(X[test])
gaps = (main - y[test]) ** 2 - (straight - y[test]) ** 2
noise = gaps.std(ddof=1) / np.sqrt(len(gaps))
print(f"main minus linear: {gaps.mean():.3f} ± {noise:.3f}")
# --8<-- [end:verdict]

# --8<-- [start:halves]
from sklearn.datasets import load_digits

digits = load_digits()
labels = digits.target
learn, exam = train_test_split(
    np.arange(len(labels)),
    test_size=0.25,
    stratify=labels,
    random_state=SEED,
)

tops = digits.images[:, :4, :, None] / 16
bottoms = digits.images[:, 4:]
by_row = bottoms.sum(axis=2)
by_strip = bottoms.reshape(-1, 4, 4, 2).sum(axis=(1, 3))
table = standardise(np.hstack([by_row, by_strip]), learn)
print("images:", tops.shape)
print("table:", table.shape)

plt.figure(figsize=(4.5, 1.9), layout="constrained")
for place, i in enumerate([2, 3, 8], start=1):
    plt.subplot(1, 3, place, xticks=[], yticks=[])
    plt.imshow(digits.images[i], cmap="gray_r")
    plt.axhline(3.5, color="crimson", linestyle="--")
    plt.title(f"label {labels[i]}")
plt.show()
# --8<-- [end:halves]

# --8<-- [start:logistic]
from sklearn.linear_model import LogisticRegression


def baseline(features: np.ndarray) -> float:
    """The accuracy of logistic regression on the held-out digits."""
    classifier = LogisticRegression(max_iter=1000)
    classifier.fit(features[learn], labels[learn])
    return classifier.score(features[exam], labels[exam])


pixels = tops.reshape(len(tops), -1)
plain = {
    "image only": baseline(pixels),
    "table only": baseline(table),
    "both": baseline(np.hstack([pixels, table])),
}
for name, score in plain.items():
    print(f"{name + ':':11} {score:.3f}")
# --8<-- [end:logistic]

# --8<-- [start:reader]
from keras.layers import Conv2D, Flatten, MaxPooling2D

keras.utils.set_random_seed(SEED)

image = Input(tops.shape[1:], name="image")
x = Conv2D(16, 3, padding="same", activation="relu")(image)
x = Flatten()(MaxPooling2D(2)(x))
seen = Dense(32, activation="relu")(x)

facts = Input(table.shape[1:], name="table")
told = Dense(16, activation="relu")(facts)

digit = Dense(10, activation="softmax")(concatenate([seen, told]))
reader = Model([image, facts], digit)
reader.compile(
    keras.optimizers.Adam(0.01),
    "sparse_categorical_crossentropy",
)
reader.fit(
    [tops[learn], table[learn]],
    labels[learn],
    batch_size=64,
    epochs=15,
    verbose=0,
)


def accuracy(images: np.ndarray, rows: np.ndarray) -> float:
    guesses = reader.predict([images, rows], verbose=0).argmax(axis=1)
    return float(np.mean(guesses == labels[exam]))


both = accuracy(tops[exam], table[exam])
print(f"logistic regression: {plain['both']:.3f}")
print(f"two-branch network:  {both:.3f}")
# --8<-- [end:reader]

# --8<-- [start:shuffle]
others = np.random.default_rng(SEED).permutation(exam)
wrong_table = accuracy(tops[exam], table[others])
wrong_image = accuracy(tops[others], table[exam])
print(f"another digit's table: {wrong_table:.3f}")
print(f"another digit's image: {wrong_image:.3f}")
# --8<-- [end:shuffle]
