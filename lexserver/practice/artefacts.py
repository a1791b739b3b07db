from lexserver.text.artefacts import JMDICT

ALL = (JMDICT,)
