"""What students see."""

# --8<-- [start:merge]
from keras import Input, Model
from keras.layers import Conv2D, UpSampling2D, concatenate

coarse = Input(shape=(13, 13, 512))
fine = Input(shape=(26, 26, 512))

narrow = Conv2D(256, kernel_size=1)(coarse)
enlarged = UpSampling2D(size=2)(narrow)
joined = concatenate([enlarged, fine])

merge = Model([coarse, fine], joined)
print("enlarged:", enlarged.shape)
print("joined:", joined.shape)
# --8<-- [end:merge]

# --8<-- [start:outputs]
from snippets.models.yolov3 import yolov3

model = yolov3(size=416, classes=80)
for output in model.outputs:
    print(output.shape)
# --8<-- [end:outputs]

# --8<-- [start:count]
from snippets.models.yolov3 import entries, kind

kinds = [kind(entry) for entry in entries(model)]
found = [i for i, k in enumerate(kinds) if k == "yolo"]
print("entries:", len(kinds))
print("residual blocks:", kinds.count("shortcut"))
print("detection at:", found)
print("parameters:", model.count_params())
# --8<-- [end:count]
