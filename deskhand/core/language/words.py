"""The small words that carry no subject of their own, in English and Chinese.

These lists say what is harmless. Nothing lists what is harmful: a negation, a hedge or a past
tense is simply absent from them, and so is left unexplained.
"""

import re

from deskhand.core.text import HAN

WORD = re.compile(rf"[{HAN}]|[^\W_{HAN}]+(?:'[a-z]+)?")

# They change no request.
GLUE = (
    r"\b(?:an?|the|my|our|this|that|these|those|it|them|ones?|something|of|for|from|in|on|to|with|me"
    r"|i|we|and|orders?(?: number| no\b)?|purchase|items?|products?|whole|please|pl[sz]|kindly"
    r"|(?:thanks|thank you)$|just|only|instead|now|today|so|actually|sorry|ok|okay|hi|hello)\b"
    r"|订单号?|(?<=[这那])单|麻烦|谢谢[你您]?$|[你您]好|东西|商品|一?下|一?[个张件台]|[我你您的这那它和跟里只就请吧啊呀哦亲]"
)
# They only lead up to a name.
NAMING = r"\b(?:is|it's|or|(?:what|how) about|if)\b|单号|还是|的话|如果|最好|一点|[是呢吗用]"
# They stand for a thing that has been spoken of.
POINTS_BACK = r"\b(?:it|that|this|them|one|winner|replacement)\b|它|[那这][个款]|新的|好的|胜出"
# They ask for something to be done.
ASKING = (
    r"\b(?:want|wanna|need|(?:i'?d|would) like|(?:can|could|would|will) (?:you|i (?:get|have))"
    r"|(?:help|give|send|get) me)\b"
    r"|(?:能|可以)?帮忙?|申请|办理|需要|[想要把给]"
)
ADVISING = r"\b(?:suggest|recommend|advise)\w*|推荐|建议"
# These are harmless in "send an invoice", but not in "where do I send it?"
DOING = r"\b(?:give|send|get|(?:issue|process|request)(?= an? ))\b"
# Beside a word that asks, these are part of the asking. Alone they make a report or a question.
PARTICLES = "[了掉]"
# Only with one of these is a question a request.
POLITELY = r"\b(?:can|could|would|will)\b|帮"
# They ask for something to be told.
ENQUIRING = (
    r"\b(?:what|where|when|which|how|whether|is|are|was|has|have|do|does|did|can|will|be|been|got|yet"
    r"|still|there|any|some|about|tell|know|let|check|see|look|up|show|find|you|your|at|by|already"
    r"|also|bought|ordered|it|i|they|(?:last|this) (?:week|month|year)|yesterday|latest|last)"
    r"(?:'?s|'ve|'m)?\b"
    r"|什么|怎么样?|现在|分别|已经|可以|时候|最近|[昨今]天|上个?[周月]|(?<![有])没有?$|[了吗呢么嘛有是在还能查看问们买哪啥再先款]"
)
