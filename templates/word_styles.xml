{# The styles of the Word file. Type is in half points, spaces in twentieths of a point, and rules in eighths.
   Lines have an exact height, so that page 1 fits whichever font a machine has for Hangul. #}
{% set ink, muted, accent, tint = "1F2933", "566270", "1F5C8B", "F2F5F8" %}
{% set colours = {"plain": accent, "fine": "1D6B45", "warning": "94500A", "serious": "AD2318", "note": muted} %}
{% set fills = {"plain": tint, "fine": "EFF7F2", "warning": "FDF5E9", "serious": "FCEFED", "note": tint} %}

{% macro style(name, based_on="Normal", next=None, kind="paragraph", built_in=False) %}
<w:style w:type="{{ kind }}" w:styleId="{{ name | title | replace(' ', '') }}"{% if not built_in %} w:customStyle="1"{% endif %}>
<w:name w:val="{{ name }}"/>
{% if based_on %}<w:basedOn w:val="{{ based_on }}"/>{% endif %}
{% if next %}<w:next w:val="{{ next }}"/>{% endif %}
<w:qFormat/>{{ caller() }}
</w:style>
{% endmacro %}

{% macro spacing(before, after, line) %}
<w:spacing w:before="{{ before }}" w:after="{{ after }}" w:line="{{ line }}" w:lineRule="exact"/>
{% endmacro %}

{% macro type(size, colour=ink, bold=False) %}
<w:rPr>{% if bold %}<w:b/>{% endif %}<w:color w:val="{{ colour }}"/><w:sz w:val="{{ size }}"/></w:rPr>
{% endmacro %}

{# Neighbours with the same borders and indents share one box. #}
{% macro box(tone, padding) %}
<w:pBdr>
<w:top w:val="single" w:sz="4" w:space="{{ padding }}" w:color="{{ fills[tone] }}"/>
<w:left w:val="single" w:sz="24" w:space="8" w:color="{{ colours[tone] }}"/>
<w:bottom w:val="single" w:sz="4" w:space="{{ padding }}" w:color="{{ fills[tone] }}"/>
<w:right w:val="single" w:sz="4" w:space="8" w:color="{{ fills[tone] }}"/>
</w:pBdr>
<w:shd w:val="clear" w:color="auto" w:fill="{{ fills[tone] }}"/>
{% endmacro %}
{% macro inset() %}<w:ind w:left="220" w:right="170"/>{% endmacro %}

<w:styles xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
<w:docDefaults>
<w:rPrDefault><w:rPr>
<w:rFonts w:ascii="Arial" w:hAnsi="Arial" w:eastAsia="Malgun Gothic" w:cs="Arial"/>
<w:sz w:val="19"/>
<w:lang w:val="{{ 'en-GB' if language in ('en', 'ko') else language }}" w:eastAsia="ko-KR"/>
</w:rPr></w:rPrDefault>
<w:pPrDefault><w:pPr><w:widowControl/><w:autoSpaceDE w:val="0"/><w:autoSpaceDN w:val="0"/></w:pPr></w:pPrDefault>
</w:docDefaults>

<w:style w:type="paragraph" w:styleId="Normal" w:default="1"><w:name w:val="Normal"/><w:qFormat/></w:style>
{% call style("Body Text", built_in=True) %}<w:pPr>{{ spacing(0, 100, 260) }}</w:pPr>{{ type(19) }}{% endcall %}
{% call style("Small Text") %}<w:pPr>{{ spacing(60, 130, 230) }}</w:pPr>{{ type(16, muted) }}{% endcall %}
{% call style("List Bullet", "BodyText", built_in=True) %}
<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr>{{ spacing(0, 70, 260) }}</w:pPr>
{% endcall %}
{% call style("Equation", next="BodyText") %}<w:pPr>{{ spacing(100, 120, 280) }}<w:jc w:val="center"/></w:pPr>{{ type(21) }}{% endcall %}

{% call style("Title", next="BodyText", built_in=True) %}<w:pPr>{{ spacing(0, 60, 460) }}</w:pPr>{{ type(36, bold=True) }}{% endcall %}
{% call style("Subtitle", next="BodyText", built_in=True) %}
<w:pPr><w:pBdr><w:bottom w:val="single" w:sz="12" w:space="5" w:color="{{ accent }}"/></w:pBdr>{{ spacing(0, 220, 260) }}</w:pPr>{{ type(19, muted) }}
{% endcall %}
{% call style("heading 1", next="BodyText", built_in=True) %}
<w:pPr><w:keepNext/><w:keepLines/>{{ spacing(360, 120, 360) }}<w:outlineLvl w:val="0"/></w:pPr>{{ type(27, accent, bold=True) }}
{% endcall %}
{% call style("heading 2", next="BodyText", built_in=True) %}
<w:pPr><w:keepNext/><w:keepLines/>{{ spacing(200, 60, 280) }}<w:outlineLvl w:val="1"/></w:pPr>{{ type(21, bold=True) }}
{% endcall %}
{% call style("header", built_in=True) %}{{ type(15, muted) }}{% endcall %}
{% call style("footer", built_in=True) %}{{ type(15, muted) }}{% endcall %}

{% for tone in ("plain", "warning", "serious") %}
{% call style("Headline " ~ tone, "Heading1", next="Answer" ~ tone | title) %}
<w:pPr>{{ box(tone, 7) }}{{ spacing(120, 80, 370) }}{{ inset() }}</w:pPr>{{ type(28) }}
{% endcall %}
{% call style("Answer " ~ tone, "BodyText") %}<w:pPr>{{ box(tone, 7) }}{{ inset() }}</w:pPr>{% endcall %}
{% endfor %}
{% for status in ("fine", "note", "warning", "serious") %}
{% call style("Notice " ~ status, "BodyText", next="BodyText") %}
<w:pPr><w:keepLines/>{{ box(status, 3) }}{{ spacing(80, 100, 260) }}{{ inset() }}</w:pPr>
{% endcall %}
{% call style("Mark " ~ status, None, kind="character") %}
<w:rPr>{% if status != "note" %}<w:b/>{% endif %}<w:color w:val="{{ colours[status] }}"/></w:rPr>
{% endcall %}
{% endfor %}
{% call style("Reason", "BodyText") %}<w:pPr>{{ spacing(0, 50, 260) }}<w:ind w:left="300" w:hanging="300"/></w:pPr>{% endcall %}

{% call style("caption", next="BodyText", built_in=True) %}
<w:pPr><w:keepNext/><w:keepLines/>{{ spacing(180, 80, 250) }}</w:pPr>{{ type(18, bold=True) }}
{% endcall %}
{% call style("Picture", next="BodyText") %}<w:pPr><w:jc w:val="center"/></w:pPr>{% endcall %}
{% call style("Logo", next="BodyText") %}<w:pPr><w:spacing w:after="200"/></w:pPr>{% endcall %}
{% call style("Table Text") %}<w:pPr>{{ spacing(30, 30, 220) }}</w:pPr>{{ type(16) }}{% endcall %}
{% call style("Table Heading", "TableText") %}<w:pPr><w:keepNext/></w:pPr>{{ type(16, bold=True) }}{% endcall %}
{% call style("Table End", next="BodyText") %}<w:pPr>{{ spacing(0, 0, 160) }}</w:pPr>{% endcall %}

{% call style("Strong", None, kind="character", built_in=True) %}<w:rPr><w:b/></w:rPr>{% endcall %}
{% call style("Hyperlink", None, kind="character", built_in=True) %}<w:rPr><w:color w:val="{{ accent }}"/><w:u w:val="single"/></w:rPr>{% endcall %}
{% call style("Label", None, kind="character") %}<w:rPr><w:color w:val="{{ accent }}"/></w:rPr>{% endcall %}
{% call style("Setting", None, kind="character") %}<w:rPr><w:rFonts w:ascii="Courier New" w:hAnsi="Courier New"/><w:noProof/><w:sz w:val="17"/></w:rPr>{% endcall %}

{% macro edge(side, size, colour=ink) %}<w:{{ side }} w:val="single" w:sz="{{ size }}" w:space="0" w:color="{{ colour }}"/>{% endmacro %}
{% macro cell_margins(width) %}<w:tblCellMar><w:left w:w="{{ width }}" w:type="dxa"/><w:right w:w="{{ width }}" w:type="dxa"/></w:tblCellMar>{% endmacro %}
<w:style w:type="table" w:styleId="TableNormal" w:default="1"><w:name w:val="Normal Table"/><w:tblPr>{{ cell_margins(108) }}</w:tblPr></w:style>
{% call style("Results Table", "TableNormal", kind="table") %}
<w:tblPr><w:tblStyleRowBandSize w:val="1"/><w:tblBorders>{{ edge("top", 6) }}{{ edge("bottom", 6) }}</w:tblBorders>{{ cell_margins(100) }}</w:tblPr>
<w:tblStylePr w:type="firstRow"><w:tcPr><w:tcBorders>{{ edge("top", 6) }}{{ edge("bottom", 4) }}</w:tcBorders></w:tcPr></w:tblStylePr>
<w:tblStylePr w:type="band2Horz"><w:tcPr><w:shd w:val="clear" w:color="auto" w:fill="{{ tint }}"/></w:tcPr></w:tblStylePr>
{% endcall %}
{% call style("Signatures", "TableNormal", kind="table") %}
<w:tblPr><w:tblBorders>{{ edge("bottom", 4, muted) }}{{ edge("insideH", 4, muted) }}</w:tblBorders>{{ cell_margins(100) }}</w:tblPr>
{% endcall %}
{% call style("Side by Side", "TableNormal", kind="table") %}<w:tblPr>{{ cell_margins(70) }}</w:tblPr>{% endcall %}
</w:styles>
