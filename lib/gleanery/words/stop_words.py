"""Lists the words that say nothing of a topic. Foreign ones that are English nouns are left out."""

_ENGLISH = """
about above across after again against all almost along already also although always am among an and another
any anyone anything are around as at be because been before being below between both but by can cannot could
did do does doing don done down during each either else even ever every few for from further had has have
having he her here hers herself him himself his how however if in into is it its itself just least less ll
many may me might more most much must my myself neither never no nor not now of off often on once one only
onto or other others our ours ourselves out over own per perhaps rather re same several shall she should since
so some something sometimes still such than that the their theirs them themselves then there therefore these
they this those though through throughout thus to too toward towards under until up upon us usually ve very
via was we were what when where whereas whether which while who whom whose why will with within without
would yet
you your yours yourself
"""
_OTHERS = """
aber als auch auf aus bei das dass dem der des ein eine einem einen einer es für im ist nach nicht noch oder
sich sie sind und vom von werden wie wird zu zum zur
au aux avec ce ces cette dans de du elle en est et il la le les mais ne nous ou pas qui que se sont sur un une
vous al como del el las lo los más para pero por su sus una che da dei della di gli il nel più sono
ao em na não os um uma aan dat een het niet op te voor zijn
на не по из за от до что как это для он она они но же то или при его
"""

ENGLISH_STOP_WORDS = frozenset(_ENGLISH.split())
STOP_WORDS = ENGLISH_STOP_WORDS | frozenset(_OTHERS.split())
