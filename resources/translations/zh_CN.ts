<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name></name>
    <message>
        <source>&amp;About CTOR Desktop</source>
        <translation>关于 CTOR Desktop(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Archive session</source>
        <translation>归档会话(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Close session</source>
        <translation>关闭会话(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Compact</source>
        <translation>压缩(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Delete session…</source>
        <translation>删除会话(&amp;D)…</translation>
    </message>
    <message>
        <source>&amp;Desktop notifications</source>
        <translation>桌面通知(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Edit the plan under review</source>
        <translation>编辑审阅中的计划(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Find in conversation</source>
        <translation>在对话中查找(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Keyboard shortcuts</source>
        <translation>键盘快捷键(&amp;K)</translation>
    </message>
    <message>
        <source>&amp;MCP servers…</source>
        <translation>MCP 服务器(&amp;M)…</translation>
    </message>
    <message>
        <source>&amp;Manual</source>
        <translation>使用手册(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;New session</source>
        <translation>新建会话(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Next session</source>
        <translation>下一个会话(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Open folder…</source>
        <translation>打开文件夹(&amp;O)…</translation>
    </message>
    <message>
        <source>&amp;Plan mode</source>
        <translation>计划模式(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Previous session</source>
        <translation>上一个会话(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>退出(&amp;Q)</translation>
    </message>
    <message>
        <source>&amp;Resume</source>
        <translation>继续(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Review</source>
        <translation>审阅(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Settings…</source>
        <translation>设置(&amp;S)…</translation>
    </message>
    <message>
        <source>&amp;Sidebar</source>
        <translation>侧边栏(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Stop</source>
        <translation>停止(&amp;S)</translation>
    </message>
    <message>
        <source>+ starts a session there</source>
        <translation>点击 + 可在此新建会话</translation>
    </message>
    <message>
        <source>, </source>
        <translation>、</translation>
    </message>
    <message>
        <source>A coding agent whose plan is a contract.</source>
        <translation>把计划当作契约的编程智能体。</translation>
    </message>
    <message>
        <source>A command; * stands for any text</source>
        <translation>一条命令；* 代表任意文本</translation>
    </message>
    <message>
        <source>A file, or all in a folder</source>
        <translation>一个文件，或文件夹中的所有文件</translation>
    </message>
    <message>
        <source>A host on the network</source>
        <translation>网络上的一台主机</translation>
    </message>
    <message>
        <source>A key for {title} is in your environment.</source>
        <translation>环境变量中已有 {title} 的密钥。</translation>
    </message>
    <message>
        <source>A note for the agent (optional)</source>
        <translation>给智能体的备注（可选）</translation>
    </message>
    <message>
        <source>A plan is waiting for your review.</source>
        <translation>有一份计划等你审阅。</translation>
    </message>
    <message numerus="yes">
        <source>A question for you</source>
        <comment>{n} questions for you</comment>
        <translation>
            <numerusform>有 {n} 个问题要问你</numerusform>
        </translation>
    </message>
    <message>
        <source>A tool that says it makes changes is always refused.</source>
        <translation>声明会进行更改的工具一律拒绝。</translation>
    </message>
    <message>
        <source>API key</source>
        <translation>API 密钥</translation>
    </message>
    <message>
        <source>About CTOR Desktop</source>
        <translation>关于 CTOR Desktop</translation>
    </message>
    <message>
        <source>Accept edits</source>
        <translation>接受编辑</translation>
    </message>
    <message>
        <source>Actions</source>
        <translation>操作</translation>
    </message>
    <message>
        <source>Add a message for the agent&apos;s next step</source>
        <translation>补充消息，供智能体在下一步参考</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>地址</translation>
    </message>
    <message>
        <source>Allow</source>
        <translation>允许</translation>
    </message>
    <message>
        <source>Allow, then {words}</source>
        <translation>允许，然后{words}</translation>
    </message>
    <message>
        <source>Always allow</source>
        <translation>始终允许</translation>
    </message>
    <message>
        <source>Always allow would permit: {rules}</source>
        <translation>“始终允许”将放行：{rules}</translation>
    </message>
    <message>
        <source>An MCP server needs a name, as in {&quot;name&quot;: {&quot;command&quot;: &quot;…&quot;}}.</source>
        <translation>MCP 服务器需要名称，例如 {&quot;name&quot;: {&quot;command&quot;: &quot;…&quot;}}。</translation>
    </message>
    <message>
        <source>An MCP tool, or without __TOOL all of a server&apos;s</source>
        <translation>一个 MCP 工具；省略 __TOOL 则为该服务器的所有工具</translation>
    </message>
    <message>
        <source>Answer {number}</source>
        <translation>回答 {number}</translation>
    </message>
    <message>
        <source>Archive</source>
        <translation>归档</translation>
    </message>
    <message>
        <source>Archived</source>
        <translation>已归档</translation>
    </message>
    <message>
        <source>As in Settings</source>
        <translation>跟随设置</translation>
    </message>
    <message>
        <source>Ask</source>
        <translation>询问</translation>
    </message>
    <message>
        <source>Ask anything, or type / for commands</source>
        <translation>想问什么都可以，或输入 / 选择命令</translation>
    </message>
    <message>
        <source>Asking for the list…</source>
        <translation>正在获取列表…</translation>
    </message>
    <message>
        <source>Asking…</source>
        <translation>查询中…</translation>
    </message>
    <message>
        <source>Asks before each edit and command.</source>
        <translation>每次编辑和执行命令前都先询问。</translation>
    </message>
    <message>
        <source>Asks, in plan and bypass mode too.</source>
        <translation>始终询问，计划模式和绕过权限模式也不例外。</translation>
    </message>
    <message>
        <source>Auto</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>返回</translation>
    </message>
    <message>
        <source>Background jobs</source>
        <translation>后台作业</translation>
    </message>
    <message>
        <source>Background jobs: {counts}</source>
        <translation>后台作业：{counts}</translation>
    </message>
    <message>
        <source>Branch</source>
        <translation>分支</translation>
    </message>
    <message>
        <source>Bypass</source>
        <translation>绕过权限</translation>
    </message>
    <message>
        <source>CTOR Desktop cannot go on</source>
        <translation>CTOR Desktop 无法继续运行</translation>
    </message>
    <message>
        <source>CTOR_BASE_URL and CTOR_MODEL have chosen {name} at {address}. A model chosen here is used when the app starts without them.</source>
        <translation>CTOR_BASE_URL 和 CTOR_MODEL 已指定 {address} 上的 {name}。启动时若没有这两个变量，才会使用在此选择的模型。</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Cancel download</source>
        <translation>取消下载</translation>
    </message>
    <message>
        <source>Cannot go on without you in {folder}.</source>
        <translation>{folder}：需要你处理才能继续。</translation>
    </message>
    <message>
        <source>Carry out a saved plan</source>
        <translation>执行已保存的计划</translation>
    </message>
    <message>
        <source>Change m&amp;odel…</source>
        <translation>更换模型(&amp;O)…</translation>
    </message>
    <message>
        <source>Change model</source>
        <translation>更换模型</translation>
    </message>
    <message>
        <source>Change the plan</source>
        <translation>修改计划</translation>
    </message>
    <message>
        <source>Checking {title}…</source>
        <translation>正在检查 {title}…</translation>
    </message>
    <message>
        <source>Choose a file…</source>
        <translation>选择文件…</translation>
    </message>
    <message>
        <source>Choose a model</source>
        <translation>选择模型</translation>
    </message>
    <message>
        <source>Choose a model, or type its name</source>
        <translation>选择模型，或输入名称</translation>
    </message>
    <message>
        <source>Choose a model, or type its name.</source>
        <translation>请选择模型，或输入名称。</translation>
    </message>
    <message>
        <source>Choose or type an answer first.</source>
        <translation>请先选择或输入回答。</translation>
    </message>
    <message>
        <source>Clear ended jobs</source>
        <translation>清除已结束的后台作业</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Close session</source>
        <translation>关闭会话</translation>
    </message>
    <message>
        <source>Close tab</source>
        <translation>关闭标签页</translation>
    </message>
    <message>
        <source>Command p&amp;alette…</source>
        <translation>命令面板(&amp;A)…</translation>
    </message>
    <message>
        <source>Command palette</source>
        <translation>命令面板</translation>
    </message>
    <message>
        <source>Commands</source>
        <translation>命令</translation>
    </message>
    <message>
        <source>Commands and skills</source>
        <translation>命令与技能</translation>
    </message>
    <message>
        <source>Commit each finished task</source>
        <translation>每完成一项任务就提交</translation>
    </message>
    <message>
        <source>Compact</source>
        <translation>压缩</translation>
    </message>
    <message>
        <source>Context</source>
        <translation>上下文</translation>
    </message>
    <message>
        <source>Context and cost</source>
        <translation>上下文与费用</translation>
    </message>
    <message>
        <source>Context use</source>
        <translation>上下文用量</translation>
    </message>
    <message>
        <source>Context window</source>
        <translation>上下文长度</translation>
    </message>
    <message>
        <source>Context: {fullness}</source>
        <translation>上下文：{fullness}</translation>
    </message>
    <message>
        <source>Dark theme</source>
        <translation>深色主题</translation>
    </message>
    <message>
        <source>Default</source>
        <translation>默认</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Delete “{title}”?</source>
        <translation>要删除“{title}”吗？</translation>
    </message>
    <message>
        <source>Delete…</source>
        <translation>删除…</translation>
    </message>
    <message>
        <source>Deny</source>
        <translation>拒绝</translation>
    </message>
    <message>
        <source>Describe what to plan</source>
        <translation>描述要规划的内容</translation>
    </message>
    <message>
        <source>Disabled</source>
        <translation>禁用</translation>
    </message>
    <message>
        <source>Discard changes</source>
        <translation>放弃更改</translation>
    </message>
    <message>
        <source>Dismiss notification</source>
        <translation>关闭通知</translation>
    </message>
    <message>
        <source>Does everything unasked, with no sandbox.</source>
        <translation>任何操作都不询问，也不使用沙箱。</translation>
    </message>
    <message>
        <source>Download and use</source>
        <translation>下载并使用</translation>
    </message>
    <message>
        <source>Download progress</source>
        <translation>下载进度</translation>
    </message>
    <message>
        <source>Downloading {title}: {amount}</source>
        <translation>正在下载 {title}：{amount}</translation>
    </message>
    <message>
        <source>Draft</source>
        <translation>草稿</translation>
    </message>
    <message>
        <source>Drafts and tabs cannot be kept in {path}: {cause}.</source>
        <translation>无法将草稿和标签页保存到 {path}：{cause}。</translation>
    </message>
    <message>
        <source>Drafts and tabs cannot be kept: {path} cannot be written.</source>
        <translation>无法保存草稿和标签页：{path} 无法写入。</translation>
    </message>
    <message>
        <source>Earlier and later messages</source>
        <translation>上一条或下一条消息</translation>
    </message>
    <message>
        <source>Edits the project and runs commands unasked, in a sandbox.</source>
        <translation>直接编辑项目，并在沙箱中执行命令，不先询问。</translation>
    </message>
    <message>
        <source>Edits the project unasked, and asks before each command.</source>
        <translation>直接编辑项目，但每次执行命令前都先询问。</translation>
    </message>
    <message>
        <source>Enter your API key first.</source>
        <translation>请先输入 API 密钥。</translation>
    </message>
    <message>
        <source>Environment</source>
        <translation>环境变量</translation>
    </message>
    <message>
        <source>Estimated cost</source>
        <translation>预估费用</translation>
    </message>
    <message>
        <source>Every call of a tool</source>
        <translation>某个工具的所有调用</translation>
    </message>
    <message>
        <source>Exit status {status}</source>
        <translation>退出码 {status}</translation>
    </message>
    <message>
        <source>Explain how this project is laid out, and how to run its tests.</source>
        <translation>请介绍这个项目的结构，以及如何运行测试。</translation>
    </message>
    <message>
        <source>Explain this project</source>
        <translation>介绍这个项目</translation>
    </message>
    <message>
        <source>Explores and writes a plan. The project cannot change.</source>
        <translation>探索项目并撰写计划，不会更改项目。</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Failed in {folder}.</source>
        <translation>{folder}：失败。</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Find a model, or type its name</source>
        <translation>查找模型，或输入名称</translation>
    </message>
    <message>
        <source>Find a session</source>
        <translation>查找会话</translation>
    </message>
    <message>
        <source>Finished in {folder}.</source>
        <translation>{folder}：已完成。</translation>
    </message>
    <message>
        <source>Folders that planning may write</source>
        <translation>规划时可写入的文件夹</translation>
    </message>
    <message>
        <source>Forget this server</source>
        <translation>移除这个服务器</translation>
    </message>
    <message>
        <source>Found in {variable}</source>
        <translation>已在 {variable} 中找到</translation>
    </message>
    <message>
        <source>From the cache</source>
        <translation>来自缓存</translation>
    </message>
    <message>
        <source>Full Access</source>
        <translation>完全访问权限</translation>
    </message>
    <message>
        <source>GGUF models (*.gguf);;All files (*)</source>
        <translation>GGUF 模型 (*.gguf);;所有文件 (*)</translation>
    </message>
    <message>
        <source>Get one at {address}. {hint}</source>
        <translation>可在 {address} 获取。{hint}</translation>
    </message>
    <message>
        <source>Go on</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Go to &amp;conversation</source>
        <translation>转到对话(&amp;C)</translation>
    </message>
    <message>
        <source>Go to &amp;message</source>
        <translation>转到消息框(&amp;M)</translation>
    </message>
    <message>
        <source>Go to &amp;waiting request</source>
        <translation>转到待处理的请求(&amp;W)</translation>
    </message>
    <message>
        <source>Has a plan for you to review in {folder}.</source>
        <translation>{folder}：有计划等你审阅。</translation>
    </message>
    <message>
        <source>Has a question for you in {folder}.</source>
        <translation>{folder}：有问题要问你。</translation>
    </message>
    <message>
        <source>Help</source>
        <translation>帮助</translation>
    </message>
    <message>
        <source>High</source>
        <translation>高</translation>
    </message>
    <message>
        <source>How plans are kept and carried out.</source>
        <translation>计划的保存与执行方式。</translation>
    </message>
    <message>
        <source>In the app&apos;s data folder</source>
        <translation>应用的数据文件夹</translation>
    </message>
    <message>
        <source>In the project&apos;s plan folder</source>
        <translation>项目的 plan 文件夹</translation>
    </message>
    <message>
        <source>In this session</source>
        <translation>当前会话</translation>
    </message>
    <message>
        <source>In tokens, such as 128k.</source>
        <translation>以 token 计，例如 128k。</translation>
    </message>
    <message>
        <source>In use</source>
        <translation>使用中</translation>
    </message>
    <message>
        <source>Is always refused.</source>
        <translation>始终拒绝。</translation>
    </message>
    <message>
        <source>It also compacts by itself when the context is nearly full.</source>
        <translation>上下文快满时也会自动压缩。</translation>
    </message>
    <message>
        <source>It comes from Hugging Face.</source>
        <translation>下载来源为 Hugging Face。</translation>
    </message>
    <message>
        <source>It does the planning and the work. You can change it later in Settings.</source>
        <translation>它负责规划与执行。之后可以在“设置”中更换。</translation>
    </message>
    <message>
        <source>It goes to the system keyring, never to a file.</source>
        <translation>密钥只会存入系统密钥环，不会写入文件。</translation>
    </message>
    <message>
        <source>It must be a list</source>
        <translation>必须是数组</translation>
    </message>
    <message>
        <source>It must be able to call tools.</source>
        <translation>模型必须能调用工具。</translation>
    </message>
    <message>
        <source>It must be an object</source>
        <translation>必须是对象</translation>
    </message>
    <message>
        <source>It wants {wanted} GB of memory, and this computer has {had} GB.</source>
        <translation>需要 {wanted} GB 内存，这台电脑有 {had} GB。</translation>
    </message>
    <message>
        <source>Its conversation goes for good. The project&apos;s files stay as they are.</source>
        <translation>对话将永久删除，项目的文件不受影响。</translation>
    </message>
    <message>
        <source>Job output</source>
        <translation>后台作业输出</translation>
    </message>
    <message>
        <source>Keyboard shortcuts</source>
        <translation>键盘快捷键</translation>
    </message>
    <message>
        <source>Lan&amp;guage</source>
        <translation>语言(&amp;G)</translation>
    </message>
    <message>
        <source>Leave empty to keep the saved key</source>
        <translation>留空即沿用已保存的密钥</translation>
    </message>
    <message>
        <source>Leave it empty to search public engines, with no key. The server must allow the JSON format.</source>
        <translation>留空则使用公共搜索引擎，无需密钥。服务器必须允许 JSON 格式。</translation>
    </message>
    <message>
        <source>Leave plan mode</source>
        <translation>退出计划模式</translation>
    </message>
    <message>
        <source>Left out for a model that takes none.</source>
        <translation>模型不支持时会忽略。</translation>
    </message>
    <message>
        <source>Light theme</source>
        <translation>浅色主题</translation>
    </message>
    <message>
        <source>List models</source>
        <translation>列出模型</translation>
    </message>
    <message>
        <source>Loading the model…</source>
        <translation>正在加载模型…</translation>
    </message>
    <message>
        <source>Local model</source>
        <translation>本地模型</translation>
    </message>
    <message>
        <source>Local model status</source>
        <translation>本地模型状态</translation>
    </message>
    <message>
        <source>Low</source>
        <translation>低</translation>
    </message>
    <message>
        <source>MCP servers</source>
        <translation>MCP 服务器</translation>
    </message>
    <message>
        <source>MCP servers go in a JSON object, as in {&quot;mcpServers&quot;: {&quot;name&quot;: {&quot;command&quot;: &quot;…&quot;}}}.</source>
        <translation>MCP 服务器须写在 JSON 对象中，例如 {&quot;mcpServers&quot;: {&quot;name&quot;: {&quot;command&quot;: &quot;…&quot;}}}。</translation>
    </message>
    <message>
        <source>MCP servers, at {place}: {cause}.</source>
        <translation>MCP 服务器，位于 {place}：{cause}。</translation>
    </message>
    <message>
        <source>MCP servers, line {line}, column {column}: {cause}.</source>
        <translation>MCP 服务器，第 {line} 行第 {column} 列：{cause}。</translation>
    </message>
    <message>
        <source>MCP servers: {error}.</source>
        <translation>MCP 服务器：{error}。</translation>
    </message>
    <message>
        <source>MCP tools while planning</source>
        <translation>规划时的 MCP 工具</translation>
    </message>
    <message>
        <source>Manual</source>
        <translation>使用手册</translation>
    </message>
    <message>
        <source>Mark done</source>
        <translation>标记为完成</translation>
    </message>
    <message>
        <source>Medium</source>
        <translation>中</translation>
    </message>
    <message>
        <source>Mention a file</source>
        <translation>提及文件</translation>
    </message>
    <message>
        <source>Message</source>
        <translation>消息</translation>
    </message>
    <message>
        <source>Mode</source>
        <translation>模式</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Model settings</source>
        <translation>模型设置</translation>
    </message>
    <message>
        <source>Model status</source>
        <translation>模型状态</translation>
    </message>
    <message>
        <source>Models</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>My edits to the plan:</source>
        <translation>我对计划的修改：</translation>
    </message>
    <message>
        <source>New line</source>
        <translation>换行</translation>
    </message>
    <message>
        <source>New session</source>
        <translation>新建会话</translation>
    </message>
    <message>
        <source>New session in this project</source>
        <translation>在此项目中新建会话</translation>
    </message>
    <message>
        <source>Next request</source>
        <translation>下一个请求</translation>
    </message>
    <message>
        <source>No cap</source>
        <translation>无上限</translation>
    </message>
    <message>
        <source>No editor was found. Name yours in $VISUAL or $EDITOR.</source>
        <translation>找不到编辑器。请在 $VISUAL 或 $EDITOR 中指定。</translation>
    </message>
    <message>
        <source>No key? “This computer” needs none, and no account.</source>
        <translation>没有密钥？“这台电脑”无需密钥，也无需账号。</translation>
    </message>
    <message>
        <source>No output yet</source>
        <translation>暂无输出</translation>
    </message>
    <message>
        <source>No server is running.</source>
        <translation>没有正在运行的服务器。</translation>
    </message>
    <message>
        <source>No session matches</source>
        <translation>没有匹配的会话</translation>
    </message>
    <message>
        <source>No sessions yet</source>
        <translation>暂无会话</translation>
    </message>
    <message>
        <source>Not now</source>
        <translation>暂不</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Nothing can be saved until this is mended.</source>
        <translation>修正此问题之前，无法保存任何设置。</translation>
    </message>
    <message>
        <source>Nothing matches</source>
        <translation>没有匹配项</translation>
    </message>
    <message>
        <source>Notification</source>
        <translation>通知</translation>
    </message>
    <message>
        <source>Offer auto mode where a sandbox holds</source>
        <translation>沙箱可用时提供自动模式</translation>
    </message>
    <message>
        <source>One on each line, such as a code index beside the project. Changes there are real.</source>
        <translation>每行一个，例如项目旁的代码索引。在这些位置的更改会实际生效。</translation>
    </message>
    <message>
        <source>One rule on each line</source>
        <translation>每行一条规则</translation>
    </message>
    <message>
        <source>Only if the server asks for one</source>
        <translation>服务器要求时才需填写</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Open file</source>
        <translation>打开文件</translation>
    </message>
    <message>
        <source>Open folder</source>
        <translation>打开文件夹</translation>
    </message>
    <message>
        <source>Open folder…</source>
        <translation>打开文件夹…</translation>
    </message>
    <message>
        <source>Or allow, then</source>
        <translation>或允许，然后</translation>
    </message>
    <message>
        <source>Other</source>
        <translation>其他</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>P&amp;lans</source>
        <translation>计划(&amp;L)</translation>
    </message>
    <message>
        <source>Page</source>
        <translation>页面</translation>
    </message>
    <message>
        <source>Pages</source>
        <translation>目录</translation>
    </message>
    <message>
        <source>Past sessions</source>
        <translation>历史会话</translation>
    </message>
    <message>
        <source>Paste the JSON from a server&apos;s README below what is there. Write ${NAME} for a secret in a variable.</source>
        <translation>将服务器 README 中的 JSON 粘贴到现有内容下方。存放在环境变量中的密钥请写成 ${NAME}。</translation>
    </message>
    <message>
        <source>Paste your {title} key</source>
        <translation>粘贴你的 {title} 密钥</translation>
    </message>
    <message>
        <source>Paused in {folder}.</source>
        <translation>{folder}：已暂停。</translation>
    </message>
    <message>
        <source>Permissions</source>
        <translation>权限</translation>
    </message>
    <message>
        <source>Plan</source>
        <translation>计划</translation>
    </message>
    <message>
        <source>Plan a change before making it</source>
        <translation>先规划，再动手更改</translation>
    </message>
    <message>
        <source>Plan a change, approve it, and watch each step be checked and committed.</source>
        <translation>规划更改、批准计划，再看着每个步骤通过检查并提交。</translation>
    </message>
    <message>
        <source>Plan mode, or approve with feedback</source>
        <translation>切换计划模式，或附上意见并批准</translation>
    </message>
    <message>
        <source>Plans</source>
        <translation>计划</translation>
    </message>
    <message>
        <source>Previous request</source>
        <translation>上一个请求</translation>
    </message>
    <message>
        <source>Protocol</source>
        <translation>协议</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>Re&amp;name session…</source>
        <translation>重命名会话(&amp;N)…</translation>
    </message>
    <message>
        <source>Ready</source>
        <translation>就绪</translation>
    </message>
    <message>
        <source>Reason for denying</source>
        <translation>拒绝的原因</translation>
    </message>
    <message>
        <source>Reasoning</source>
        <translation>推理</translation>
    </message>
    <message>
        <source>Reasoning effort</source>
        <translation>推理强度</translation>
    </message>
    <message>
        <source>Recommended</source>
        <translation>推荐</translation>
    </message>
    <message>
        <source>Refuse them all</source>
        <translation>全部拒绝</translation>
    </message>
    <message>
        <source>Rename</source>
        <translation>重命名</translation>
    </message>
    <message>
        <source>Rename this session</source>
        <translation>重命名这个会话</translation>
    </message>
    <message>
        <source>Rename…</source>
        <translation>重命名…</translation>
    </message>
    <message>
        <source>Request {n} of {total}</source>
        <translation>第 {n} 个请求，共 {total} 个</translation>
    </message>
    <message>
        <source>Reset &amp;layout</source>
        <translation>重置布局(&amp;L)</translation>
    </message>
    <message>
        <source>Reset &amp;zoom</source>
        <translation>重置缩放(&amp;Z)</translation>
    </message>
    <message>
        <source>Restart servers</source>
        <translation>重启服务器</translation>
    </message>
    <message>
        <source>Resume download</source>
        <translation>继续下载</translation>
    </message>
    <message>
        <source>Retry</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Rewind</source>
        <translation>回退</translation>
    </message>
    <message>
        <source>Rewind to before “{message}”?</source>
        <translation>要回退到“{message}”之前吗？</translation>
    </message>
    <message>
        <source>Rewound to an earlier point.</source>
        <translation>已回退到较早的位置。</translation>
    </message>
    <message>
        <source>Run a saved plan</source>
        <translation>执行已保存的计划</translation>
    </message>
    <message>
        <source>Run those marked read-only, and ask about unmarked ones</source>
        <translation>执行标记为只读的工具，未标记的先询问</translation>
    </message>
    <message>
        <source>Run those marked read-only, and unmarked ones too</source>
        <translation>执行标记为只读的工具，未标记的也执行</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>运行中</translation>
    </message>
    <message>
        <source>Runs unasked, unless the mode refuses it.</source>
        <translation>直接执行，除非当前模式不允许。</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Saved</source>
        <translation>已保存</translation>
    </message>
    <message>
        <source>Saving…</source>
        <translation>正在保存…</translation>
    </message>
    <message>
        <source>Say what should change in the plan</source>
        <translation>说明计划要如何修改</translation>
    </message>
    <message>
        <source>SearXNG address</source>
        <translation>SearXNG 地址</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>Search s&amp;essions</source>
        <translation>搜索会话(&amp;E)</translation>
    </message>
    <message>
        <source>Search sessions</source>
        <translation>搜索会话</translation>
    </message>
    <message>
        <source>Send</source>
        <translation>发送</translation>
    </message>
    <message numerus="yes">
        <source>Send answer</source>
        <comment>Send answers</comment>
        <translation>
            <numerusform>发送回答</numerusform>
        </translation>
    </message>
    <message>
        <source>Servers start with a session.</source>
        <translation>服务器会随会话启动。</translation>
    </message>
    <message>
        <source>Servers that give the agent more tools.</source>
        <translation>为智能体提供更多工具的服务器。</translation>
    </message>
    <message>
        <source>Session</source>
        <translation>会话</translation>
    </message>
    <message>
        <source>Session actions</source>
        <translation>会话操作</translation>
    </message>
    <message>
        <source>Session name</source>
        <translation>会话名称</translation>
    </message>
    <message>
        <source>Sessions</source>
        <translation>会话</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Settings pages</source>
        <translation>设置页面</translation>
    </message>
    <message>
        <source>Settings problem</source>
        <translation>设置问题</translation>
    </message>
    <message>
        <source>Show or hide sidebar</source>
        <translation>显示或隐藏侧边栏</translation>
    </message>
    <message>
        <source>Show pro&amp;gress</source>
        <translation>显示进度(&amp;G)</translation>
    </message>
    <message>
        <source>Show r&amp;un</source>
        <translation>显示执行情况(&amp;U)</translation>
    </message>
    <message>
        <source>Show review</source>
        <translation>显示审阅</translation>
    </message>
    <message>
        <source>Skip</source>
        <translation>跳过</translation>
    </message>
    <message>
        <source>Something else</source>
        <translation>其他回答</translation>
    </message>
    <message>
        <source>Spending cap</source>
        <translation>费用上限</translation>
    </message>
    <message>
        <source>Start with a plan, and nothing in the project changes until you approve it.</source>
        <translation>先从计划开始。在你批准之前，项目不会有任何更改。</translation>
    </message>
    <message>
        <source>Starting</source>
        <translation>启动中</translation>
    </message>
    <message>
        <source>Starting mode</source>
        <translation>初始模式</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Stop here</source>
        <translation>就此停止</translation>
    </message>
    <message>
        <source>Stop job</source>
        <translation>停止后台作业</translation>
    </message>
    <message>
        <source>Stopped</source>
        <translation>已停止</translation>
    </message>
    <message>
        <source>Summarise the conversation to free the context</source>
        <translation>总结对话，以释放上下文空间</translation>
    </message>
    <message>
        <source>System language</source>
        <translation>系统语言</translation>
    </message>
    <message>
        <source>System theme</source>
        <translation>系统主题</translation>
    </message>
    <message>
        <source>Test connection</source>
        <translation>测试连接</translation>
    </message>
    <message>
        <source>Test model</source>
        <translation>测试模型</translation>
    </message>
    <message>
        <source>The Chinese translations were made by a language model.</source>
        <translation>中文翻译由语言模型生成。</translation>
    </message>
    <message>
        <source>The MCP server “{name}” is outside the braces of the list. Move it in.</source>
        <translation>MCP 服务器“{name}”位于列表的大括号之外，请将它移入。</translation>
    </message>
    <message>
        <source>The SearXNG address must start with http:// or https://.</source>
        <translation>SearXNG 地址必须以 http:// 或 https:// 开头。</translation>
    </message>
    <message>
        <source>The context window must be {least:,} tokens or more, such as 32768 or 128k, or empty.</source>
        <translation>上下文长度至少须为 {least:,} 个 token，例如 32768 或 128k，也可以留空。</translation>
    </message>
    <message>
        <source>The conversation and the agent&apos;s changes to files go back. You can undo this.</source>
        <translation>对话和智能体对文件的更改都会还原。此操作可以撤销。</translation>
    </message>
    <message>
        <source>The last turn failed.</source>
        <translation>上一轮次失败。</translation>
    </message>
    <message>
        <source>The last turn was cut short when the session closed.</source>
        <translation>上一轮次因会话关闭而中断。</translation>
    </message>
    <message>
        <source>The model of every session that has not chosen its own.</source>
        <translation>未另外选择模型的会话都使用这个模型。</translation>
    </message>
    <message>
        <source>The model runs here, with no key and no account, and what you say to it stays here. It is slower and less able than a hosted one: without a Mac&apos;s graphics chip, a first answer may take minutes.</source>
        <translation>模型在这台电脑上运行，无需密钥和账号，对话内容也不会外传。它比云端模型慢，能力也较弱：如果没有 Mac 的图形芯片，首次回答可能需要几分钟。</translation>
    </message>
    <message>
        <source>The model&apos;s default</source>
        <translation>模型默认值</translation>
    </message>
    <message>
        <source>The project&apos;s settings</source>
        <translation>项目的设置</translation>
    </message>
    <message>
        <source>The server lists no model. Download or load one there, then list again.</source>
        <translation>服务器没有列出任何模型。请先在服务器上下载或加载模型，再重新列出。</translation>
    </message>
    <message numerus="yes">
        <source>The server lists one model.</source>
        <comment>{n} models. Type to search them.</comment>
        <translation>
            <numerusform>服务器列出了 {n} 个模型，输入文本即可搜索。</numerusform>
        </translation>
    </message>
    <message>
        <source>The spending cap must be an amount such as 5 or 2.50, or empty for no cap.</source>
        <translation>费用上限必须是金额，例如 5 或 2.50；留空表示没有上限。</translation>
    </message>
    <message>
        <source>There are two MCP servers named “{name}”. Remove or rename one.</source>
        <translation>有两个名为“{name}”的 MCP 服务器，请移除或重命名其中一个。</translation>
    </message>
    <message>
        <source>There is no such file.</source>
        <translation>找不到这个文件。</translation>
    </message>
    <message>
        <source>They can start programs and widen what the agent may do. Trust them only if you understand what they say.</source>
        <translation>这些设置可以启动程序，并扩大智能体的权限。请在了解其内容后再信任。</translation>
    </message>
    <message>
        <source>This computer</source>
        <translation>这台电脑</translation>
    </message>
    <message>
        <source>This project&apos;s own settings are left out until you trust them</source>
        <translation>在你信任之前，不会应用此项目自身的设置</translation>
    </message>
    <message>
        <source>This session cannot be opened</source>
        <translation>无法打开这个会话</translation>
    </message>
    <message>
        <source>Tokens in</source>
        <translation>输入 token</translation>
    </message>
    <message>
        <source>Tokens out</source>
        <translation>输出 token</translation>
    </message>
    <message>
        <source>Tools that are switched off.</source>
        <translation>已关闭的工具。</translation>
    </message>
    <message>
        <source>Trust these settings</source>
        <translation>信任这些设置</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>再试一次</translation>
    </message>
    <message>
        <source>Type a command or a session&apos;s name</source>
        <translation>输入命令或会话名称</translation>
    </message>
    <message>
        <source>US dollars for one run, which pauses when its estimated cost gets there. A model whose price is not known counts as free.</source>
        <translation>每次执行的美元上限，预估费用达到时即暂停。价格不明的模型视为免费。</translation>
    </message>
    <message>
        <source>Unarchive</source>
        <translation>取消归档</translation>
    </message>
    <message>
        <source>Undo re&amp;wind</source>
        <translation>撤销回退(&amp;W)</translation>
    </message>
    <message>
        <source>Undo rewind</source>
        <translation>撤销回退</translation>
    </message>
    <message>
        <source>Unknown</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>Unsaved changes</source>
        <translation>有未保存的更改</translation>
    </message>
    <message>
        <source>Use this model</source>
        <translation>使用此模型</translation>
    </message>
    <message>
        <source>Use “{typed}”</source>
        <translation>使用“{typed}”</translation>
    </message>
    <message>
        <source>Version {number}</source>
        <translation>版本 {number}</translation>
    </message>
    <message>
        <source>View</source>
        <translation>视图</translation>
    </message>
    <message>
        <source>Waiting for an answer…</source>
        <translation>正在等待响应…</translation>
    </message>
    <message>
        <source>Waits for your approval in {folder}.</source>
        <translation>{folder}：等待你批准。</translation>
    </message>
    <message>
        <source>Web</source>
        <translation>网络</translation>
    </message>
    <message>
        <source>Welcome to CTOR Desktop</source>
        <translation>欢迎使用 CTOR Desktop</translation>
    </message>
    <message>
        <source>What shall we do in {folder}?</source>
        <translation>要在 {folder} 做些什么？</translation>
    </message>
    <message>
        <source>What the agent may do without asking.</source>
        <translation>智能体不必询问就能做的事。</translation>
    </message>
    <message>
        <source>Where plans are saved</source>
        <translation>计划的保存位置</translation>
    </message>
    <message>
        <source>Where the agent&apos;s searches go.</source>
        <translation>智能体使用的搜索服务。</translation>
    </message>
    <message>
        <source>Why not? (optional)</source>
        <translation>原因（可选）</translation>
    </message>
    <message>
        <source>Working on {branch}, in {folder}</source>
        <translation>正在 {folder} 的 {branch} 分支上工作</translation>
    </message>
    <message>
        <source>Your answer</source>
        <translation>你的回答</translation>
    </message>
    <message>
        <source>Zoom &amp;in</source>
        <translation>放大(&amp;I)</translation>
    </message>
    <message>
        <source>Zoom &amp;out</source>
        <translation>缩小(&amp;O)</translation>
    </message>
    <message>
        <source>auto</source>
        <translation>自动执行</translation>
    </message>
    <message>
        <source>auto-accept edits</source>
        <translation>自动接受编辑</translation>
    </message>
    <message>
        <source>downloaded</source>
        <translation>已下载</translation>
    </message>
    <message>
        <source>failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>makes changes</source>
        <translation>会进行更改</translation>
    </message>
    <message>
        <source>manually approve edits</source>
        <translation>手动批准编辑</translation>
    </message>
    <message>
        <source>now</source>
        <translation>刚刚</translation>
    </message>
    <message>
        <source>read-only</source>
        <translation>只读</translation>
    </message>
    <message>
        <source>recommended</source>
        <translation>推荐</translation>
    </message>
    <message>
        <source>return to bypass</source>
        <translation>恢复绕过权限</translation>
    </message>
    <message>
        <source>unmarked</source>
        <translation>未标记</translation>
    </message>
    <message>
        <source>waiting for you</source>
        <translation>等你处理</translation>
    </message>
    <message>
        <source>working</source>
        <translation>处理中</translation>
    </message>
    <message>
        <source>{arrived} of {size}</source>
        <translation>{arrived} / {size}</translation>
    </message>
    <message>
        <source>{kind} agent</source>
        <translation>{kind} 智能体</translation>
    </message>
    <message>
        <source>{level} reasoning effort</source>
        <translation>推理强度：{level}</translation>
    </message>
    <message>
        <source>{name} answered.</source>
        <translation>{name} 已响应。</translation>
    </message>
    <message>
        <source>{name} is saved as your model.</source>
        <translation>已将 {name} 设为你的模型。</translation>
    </message>
    <message>
        <source>{n} ended</source>
        <translation>{n} 个已结束</translation>
    </message>
    <message>
        <source>{n} more</source>
        <translation>还有 {n} 个</translation>
    </message>
    <message>
        <source>{n} running</source>
        <translation>{n} 个运行中</translation>
    </message>
    <message numerus="yes">
        <source>{n} tool</source>
        <comment>{n} tools</comment>
        <translation>
            <numerusform>{n} 个工具</numerusform>
        </translation>
    </message>
    <message>
        <source>{n}d</source>
        <translation>{n} 天</translation>
    </message>
    <message>
        <source>{n}h</source>
        <translation>{n} 小时</translation>
    </message>
    <message>
        <source>{n}m</source>
        <translation>{n} 分钟</translation>
    </message>
    <message>
        <source>{n}mo</source>
        <translation>{n} 个月</translation>
    </message>
    <message>
        <source>{n}w</source>
        <translation>{n} 周</translation>
    </message>
    <message>
        <source>{n}y</source>
        <translation>{n} 年</translation>
    </message>
    <message>
        <source>{path} could not be opened. {problem}</source>
        <translation>无法打开 {path}。{problem}</translation>
    </message>
    <message>
        <source>{program} could not be started: {cause}.</source>
        <translation>无法启动 {program}：{cause}。</translation>
    </message>
    <message>
        <source>{program} ended with status {status}.</source>
        <translation>{program} 已结束，退出码为 {status}。</translation>
    </message>
    <message>
        <source>{title} is running.</source>
        <translation>{title} 正在运行。</translation>
    </message>
    <message>
        <source>{used} of {window} tokens</source>
        <translation>{used} / {window} 个 token</translation>
    </message>
    <message>
        <source>{used} tokens</source>
        <translation>{used} 个 token</translation>
    </message>
    <message>
        <source>{variable} is set in your environment, so you can leave this empty.</source>
        <translation>已设置环境变量 {variable}，此处可以留空。</translation>
    </message>
</context>
</TS>
