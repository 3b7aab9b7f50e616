<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name></name>
    <message>
        <source>&quot;{key}&quot; is given twice</source>
        <translation>&quot;{key}&quot; 出现了两次</translation>
    </message>
    <message>
        <source>&quot;{line}&quot; belongs to no step. Put it under the checkbox that it checks.</source>
        <translation>“{line}”不属于任何步骤。请放到它所检查的复选框下方。</translation>
    </message>
    <message>
        <source>&quot;{line}&quot; expects a failure, so its label must be `Verify fails:`.</source>
        <translation>“{line}”预期会失败，因此标签必须是 `Verify fails:`。</translation>
    </message>
    <message>
        <source>&quot;{line}&quot; has backticks that do not pair up; put a command that holds backticks between double ones.</source>
        <translation>“{line}”的反引号不成对；含有反引号的命令请用双反引号括住。</translation>
    </message>
    <message>
        <source>&quot;{line}&quot; has more code after its command, which would not be checked; make it part of the command, or leave it out.</source>
        <translation>“{line}”的命令后面还有其他代码，那部分不会被检查；请并入命令或删除。</translation>
    </message>
    <message>
        <source>&quot;{line}&quot; has no command in backticks right after the label.</source>
        <translation>“{line}”的标签后面没有紧接着以反引号括住的命令。</translation>
    </message>
    <message>
        <source>&quot;{line}&quot; is indented so far that it is a code block.</source>
        <translation>“{line}”缩进太深，成了代码块。</translation>
    </message>
    <message>
        <source>&quot;{line}&quot; is not read as a check; the label must be `Verify:` or `Verify fails:`.</source>
        <translation>“{line}”不会被当成检查；标签必须是 `Verify:` 或 `Verify fails:`。</translation>
    </message>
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
        <source>- and {count} more</source>
        <translation>- 还有 {count} 项</translation>
    </message>
    <message>
        <source>/diff takes nothing, or one of these: {scopes}.</source>
        <translation>/diff 后面可以不加内容，或加上其中之一：{scopes}。</translation>
    </message>
    <message>
        <source>A background command is serving at {link}</source>
        <translation>后台命令正在 {link} 提供服务</translation>
    </message>
    <message>
        <source>A background command keeps its files, variables and open connections until it ends.</source>
        <translation>后台命令在结束前会保留它的文件、变量和已打开的连接。</translation>
    </message>
    <message>
        <source>A background command may have served it the new code.</source>
        <translation>后台命令可能已把新的代码提供给它。</translation>
    </message>
    <message>
        <source>A backslash in JSON must be doubled, as in C:\\Users</source>
        <translation>JSON 中的反斜线必须写两次，例如 C:\\Users</translation>
    </message>
    <message>
        <source>A changed file is too large for a snapshot, or is a submodule.</source>
        <translation>有个更改的文件太大，无法创建快照，或者它是子模块。</translation>
    </message>
    <message>
        <source>A check runs outside the sandbox</source>
        <translation>有一项检查在沙箱之外执行</translation>
    </message>
    <message>
        <source>A checkout of its own needs a repository with a commit and the sandbox on Linux, with plan.commit on and plan.checkout set to copy.</source>
        <translation>专属的工作副本需要已有提交的仓库和 Linux 上的沙箱，并且 plan.commit 已开启、plan.checkout 设为 copy。</translation>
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
        <source>A commit or a push is under way. Wait for it, or cancel it.</source>
        <translation>正在提交或推送。请等它完成，或取消它。</translation>
    </message>
    <message>
        <source>A file of instructions was left out. {error}</source>
        <translation>有一个说明文件未被采用。{error}</translation>
    </message>
    <message>
        <source>A file, or all in a folder</source>
        <translation>一个文件，或文件夹中的所有文件</translation>
    </message>
    <message>
        <source>A follow-up adds a task to this session&apos;s run, as in /follow-up rename the flag.</source>
        <translation>后续更改会为这个会话的执行加上一项任务，例如 /follow-up rename the flag。</translation>
    </message>
    <message>
        <source>A fresh agent looks for faults in the run&apos;s work.</source>
        <translation>由全新的智能体在这次执行的成果中寻找缺陷。</translation>
    </message>
    <message>
        <source>A git {operation} is in progress. Finish or abort it first.</source>
        <translation>git {operation} 正在进行中。请先完成或中止。</translation>
    </message>
    <message>
        <source>A grant for every project; also env, env_file, socket and folder</source>
        <translation>适用于所有项目的授权；另有 env、env_file、socket 和 folder</translation>
    </message>
    <message>
        <source>A granted server cannot see the run&apos;s work</source>
        <translation>已授权的服务器看不到这次执行的成果</translation>
    </message>
    <message>
        <source>A header&apos;s name must be one word, such as X-Team. Its value is given separately.</source>
        <translation>请求头名称必须是一个词，例如 X-Team。它的值要另外填写。</translation>
    </message>
    <message>
        <source>A hook refused, and nothing was changed. Mend what it names, and try again.</source>
        <translation>钩子拒绝了，没有做任何更改。请修正它指出的问题，然后重试。</translation>
    </message>
    <message>
        <source>A hook refuses the task&apos;s commit</source>
        <translation>钩子拒绝了这项任务的提交</translation>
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
        <source>A message carries {limit} files, so it lacks these: {names}</source>
        <translation>一条消息最多附带 {limit} 个文件，所以没有附上这些：{names}</translation>
    </message>
    <message>
        <source>A message for your commit (optional)</source>
        <translation>你的提交消息（可选）</translation>
    </message>
    <message>
        <source>A message holds some text, and at most 1 MB. Put a longer one in a file and name that.</source>
        <translation>消息必须有文本，且不能超过 1 MB。更长的内容请存成文件，再提及该文件。</translation>
    </message>
    <message>
        <source>A message was too long for this model, so it got the start and the end.</source>
        <translation>有一条消息对这个模型来说太长，模型只收到了开头和结尾。</translation>
    </message>
    <message>
        <source>A new one holds the work that was saved at your last message.</source>
        <translation>新的工作副本包含你上一条消息时保存的成果。</translation>
    </message>
    <message>
        <source>A note for the agent (optional)</source>
        <translation>给智能体的备注（可选）</translation>
    </message>
    <message>
        <source>A plan is being carried out</source>
        <translation>有计划正在执行</translation>
    </message>
    <message>
        <source>A plan is waiting for your review.</source>
        <translation>有一份计划等你审阅。</translation>
    </message>
    <message>
        <source>A pull request needs a branch other than {branch}. Start one with New branch first.</source>
        <translation>拉取请求需要 {branch} 以外的分支。请先用“新建分支”创建一个。</translation>
    </message>
    <message numerus="yes">
        <source>A question for you</source>
        <comment>{n} questions for you</comment>
        <translation>
            <numerusform>有 {n} 个问题要问你</numerusform>
        </translation>
    </message>
    <message>
        <source>A read-only agent checks the plan against the code.</source>
        <translation>由只读智能体对照代码检查计划。</translation>
    </message>
    <message>
        <source>A rule under Ask, Deny or Disabled holds it back.</source>
        <translation>“询问”、“拒绝”或“禁用”下的规则挡住了它。</translation>
    </message>
    <message>
        <source>A scratch copy of {real} needs {size:.1f} GB, over half of the free disk space. Free some space, or install bubblewrap 0.11 or later, which needs no copy.</source>
        <translation>{real} 的临时副本需要 {size:.1f} GB，超过磁盘可用空间的一半。请释放一些空间，或安装不需要副本的 bubblewrap 0.11 以上版本。</translation>
    </message>
    <message>
        <source>A second opinion is on its way. You need not wait for it.</source>
        <translation>正在获取第二意见。你不必等它。</translation>
    </message>
    <message>
        <source>A skill was left out. {error}</source>
        <translation>有一个技能未被采用。{error}</translation>
    </message>
    <message>
        <source>A snapshot cannot be saved in {folder}: {reason}.</source>
        <translation>无法在 {folder} 中保存快照：{reason}。</translation>
    </message>
    <message>
        <source>A test command did not finish in the sandbox. {text}</source>
        <translation>测试命令没有在沙箱中完成。{text}</translation>
    </message>
    <message>
        <source>A test command got out of the sandbox.</source>
        <translation>测试命令逃出了沙箱。</translation>
    </message>
    <message>
        <source>A test in {subject} changed after it was seen failing.</source>
        <translation>{subject} 中的测试在确认失败之后被改动了。</translation>
    </message>
    <message>
        <source>A tool that says it makes changes is always refused.</source>
        <translation>声明会进行更改的工具一律拒绝。</translation>
    </message>
    <message>
        <source>A trial would see your folder, and not the session&apos;s own checkout.</source>
        <translation>试运行会看到你的文件夹，而不是这个会话的工作副本。</translation>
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
        <source>About {needed:,} tokens are needed, but Ollama gives {name} a window of {window:,} and would drop the rest without a word.
Raise the context length in Ollama&apos;s settings, or start it with OLLAMA_CONTEXT_LENGTH={length}.</source>
        <translation>大约需要 {needed:,} 个 token，但 Ollama 给 {name} 的上下文长度只有 {window:,}，超出的部分会被直接丢弃且没有提示。
请在 Ollama 的设置中加大上下文长度，或以 OLLAMA_CONTEXT_LENGTH={length} 启动它。</translation>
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
        <source>Add a checked and committed task to the finished run</source>
        <translation>为已完成的执行加上一项会检查并提交的任务</translation>
    </message>
    <message>
        <source>Add a comment</source>
        <translation>添加评论</translation>
    </message>
    <message>
        <source>Add a grant</source>
        <translation>添加授权</translation>
    </message>
    <message>
        <source>Add a header</source>
        <translation>添加请求头</translation>
    </message>
    <message>
        <source>Add a message for the agent&apos;s next step</source>
        <translation>补充消息，供智能体在下一步参考</translation>
    </message>
    <message>
        <source>Add comment</source>
        <translation>添加评论</translation>
    </message>
    <message>
        <source>Add or correct that header in the model settings.</source>
        <translation>请在模型设置中添加或更正该请求头。</translation>
    </message>
    <message>
        <source>Added line {number}: {text}</source>
        <translation>新增的第 {number} 行：{text}</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>地址</translation>
    </message>
    <message>
        <source>Agent</source>
        <translation>智能体</translation>
    </message>
    <message>
        <source>Agent status</source>
        <translation>智能体状态</translation>
    </message>
    <message>
        <source>All changes</source>
        <translation>所有更改</translation>
    </message>
    <message>
        <source>All faults are fixed</source>
        <translation>所有缺陷都已修正</translation>
    </message>
    <message>
        <source>All or none</source>
        <translation>全选或全不选</translation>
    </message>
    <message>
        <source>Allow</source>
        <translation>允许</translation>
    </message>
    <message>
        <source>Allow holds until the run is over. Always allow grants it to this project.</source>
        <translation>“允许”在这次执行结束前有效。“一律允许”会授权给这个项目。</translation>
    </message>
    <message>
        <source>Allow, then {words}</source>
        <translation>允许，然后{words}</translation>
    </message>
    <message>
        <source>Allowed this once, but the rule was not saved. {error}</source>
        <translation>已允许这一次，但规则没有保存。{error}</translation>
    </message>
    <message>
        <source>Already passes</source>
        <translation>已经通过</translation>
    </message>
    <message>
        <source>Also on this branch</source>
        <translation>这个分支上还有</translation>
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
        <source>An earlier test in {subject} was removed or changed.</source>
        <translation>{subject} 中原有的测试被移除或改动了。</translation>
    </message>
    <message>
        <source>An outside agent answers only your own messages, from the start of a turn.
For a second opinion or a Challenge, choose a model that the app calls itself.</source>
        <translation>外部智能体只回答你自己的消息，而且要从轮次开头开始。
若要第二意见或挑战，请选择由本应用直接调用的模型。</translation>
    </message>
    <message>
        <source>An outside agent compacts its conversation by itself, when it needs to.</source>
        <translation>外部智能体会在需要时自行压缩对话。</translation>
    </message>
    <message>
        <source>An outside agent needs the sandbox that the app has on Linux.</source>
        <translation>外部智能体需要本应用在 Linux 上的沙箱。</translation>
    </message>
    <message>
        <source>And {count:,} more</source>
        <translation>另有 {count:,} 项</translation>
    </message>
    <message>
        <source>Another download is under way. Wait for it, or cancel it.</source>
        <translation>已有另一个下载正在进行。请等它完成，或将它取消。</translation>
    </message>
    <message>
        <source>Another window is downloading {name}.
Wait for it, or cancel it there.</source>
        <translation>另一个窗口正在下载 {name}。
请等它完成，或在那里取消。</translation>
    </message>
    <message>
        <source>Answer {number}</source>
        <translation>回答 {number}</translation>
    </message>
    <message>
        <source>Anything besides your comments?</source>
        <translation>除了评论，还有其他意见吗？</translation>
    </message>
    <message>
        <source>AppArmor stops bubblewrap, as on Ubuntu 24.04. Run `sudo apt install apparmor-profiles &amp;&amp; sudo install -m 644 /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/ &amp;&amp; sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict` and restart.</source>
        <translation>AppArmor 阻止了 bubblewrap（Ubuntu 24.04 便是如此）。请执行 `sudo apt install apparmor-profiles &amp;&amp; sudo install -m 644 /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/ &amp;&amp; sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict` 后重启。</translation>
    </message>
    <message numerus="yes">
        <source>Approval lets {n} command run</source>
        <comment>Approval lets {n} commands run</comment>
        <translation>
            <numerusform>批准即允许执行 {n} 个命令</numerusform>
        </translation>
    </message>
    <message>
        <source>Approval switches your folder to {branch}, with its uncommitted changes.</source>
        <translation>批准后，你的文件夹会连同未提交的更改切换到 {branch}。</translation>
    </message>
    <message>
        <source>Approve plan</source>
        <translation>批准计划</translation>
    </message>
    <message>
        <source>Approved plan</source>
        <translation>已批准的计划</translation>
    </message>
    <message>
        <source>Archive</source>
        <translation>归档</translation>
    </message>
    <message>
        <source>Archive the conversation, and start from the plan&apos;s full text.</source>
        <translation>归档对话，从计划的全文开始。</translation>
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
        <source>As things stand, finished tasks cannot be committed. {problem}</source>
        <translation>以当前的状况，完成的任务无法提交。{problem}</translation>
    </message>
    <message>
        <source>Ask</source>
        <translation>询问</translation>
    </message>
    <message>
        <source>Ask</source>
        <comment>for a second opinion</comment>
        <translation>询问</translation>
    </message>
    <message>
        <source>Ask a question</source>
        <translation>提问</translation>
    </message>
    <message>
        <source>Ask anything, type / for commands or ! for the shell</source>
        <translation>想问什么都可以，输入 / 使用命令，输入 ! 使用 shell</translation>
    </message>
    <message>
        <source>Ask for a smaller step, or use another model.</source>
        <translation>请要求更小的步骤，或改用其他模型。</translation>
    </message>
    <message>
        <source>Ask for review</source>
        <translation>请求审阅</translation>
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
        <source>Auto mode needs a sandbox that holds, and permissions.auto switched on.</source>
        <translation>自动模式需要有效的沙箱，并且启用 permissions.auto。</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Azure&apos;s v1 address needs no api-version. Use {address}, with your deployment&apos;s name as the model.</source>
        <translation>Azure 的 v1 地址不需要 api-version。请使用 {address}，并以你的部署名称作为模型。</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>返回</translation>
    </message>
    <message>
        <source>Back to the run</source>
        <translation>回到执行情况</translation>
    </message>
    <message>
        <source>Background command</source>
        <translation>后台命令</translation>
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
        <source>Before: {before}. Now: {now}.</source>
        <translation>之前：{before}。现在：{now}。</translation>
    </message>
    <message>
        <source>Branch</source>
        <translation>分支</translation>
    </message>
    <message>
        <source>Bring it into my folder</source>
        <translation>带回我的文件夹</translation>
    </message>
    <message>
        <source>Broken since</source>
        <translation>已不再通过</translation>
    </message>
    <message>
        <source>Bubblewrap is not installed. Install it (`sudo apt install bubblewrap`, or with dnf or pacman) and restart.</source>
        <translation>尚未安装 bubblewrap。请安装（`sudo apt install bubblewrap`，或使用 dnf、pacman）后重启。</translation>
    </message>
    <message>
        <source>Bubblewrap needs user namespaces: allow them (`sysctl user.max_user_namespaces`, or the container&apos;s options).</source>
        <translation>bubblewrap 需要用户命名空间，请允许使用（`sysctl user.max_user_namespaces`，或容器的选项）。</translation>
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
        <source>CTOR Desktop is already running with --yolo, so bypass would have Full Access. Quit it first, or add --yolo.</source>
        <translation>CTOR Desktop 已用 --yolo 运行，因此绕过权限模式会有完全访问权限。请先退出，或加上 --yolo。</translation>
    </message>
    <message>
        <source>CTOR Desktop is already running, without Full Access. Quit it, then start it with --yolo.</source>
        <translation>CTOR Desktop 已在运行，且没有完全访问权限。请先退出，再用 --yolo 启动。</translation>
    </message>
    <message>
        <source>CTOR Desktop is already running. To start a session in {mode} mode, name its folder too.</source>
        <translation>CTOR Desktop 已在运行。若要以 {mode} 模式开始会话，请同时指定文件夹。</translation>
    </message>
    <message>
        <source>CTOR_BASE_URL and CTOR_MODEL have chosen {name} at {address}. A model chosen here is used when the app starts without them.</source>
        <translation>CTOR_BASE_URL 和 CTOR_MODEL 已指定 {address} 上的 {name}。启动时若没有这两个变量，才会使用在此选择的模型。</translation>
    </message>
    <message>
        <source>CTOR_BASE_URL cannot be used. {error}</source>
        <translation>无法使用 CTOR_BASE_URL。{error}</translation>
    </message>
    <message>
        <source>CTOR_BASE_URL, CTOR_MODEL and CTOR_API_KEY</source>
        <translation>CTOR_BASE_URL、CTOR_MODEL 和 CTOR_API_KEY</translation>
    </message>
    <message>
        <source>CTOR_PROTOCOL is “{wanted}”. Set it to chat, responses or anthropic.</source>
        <translation>CTOR_PROTOCOL 是“{wanted}”。请设为 chat、responses 或 anthropic。</translation>
    </message>
    <message>
        <source>Call {name} on the MCP server {server}</source>
        <translation>调用 MCP 服务器 {server} 的 {name}</translation>
    </message>
    <message>
        <source>Call {tool}</source>
        <translation>调用 {tool}</translation>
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
        <source>Cancel sign-in</source>
        <translation>取消登录</translation>
    </message>
    <message>
        <source>Cannot go on without you in {folder}.</source>
        <translation>{folder}：需要你处理才能继续。</translation>
    </message>
    <message>
        <source>Cannot reach {server}.</source>
        <translation>无法连接到 {server}。</translation>
    </message>
    <message>
        <source>Cannot run</source>
        <translation>无法执行</translation>
    </message>
    <message>
        <source>Carry out a saved plan</source>
        <translation>执行已保存的计划</translation>
    </message>
    <message>
        <source>Carry out with</source>
        <translation>执行时使用</translation>
    </message>
    <message>
        <source>Challenge</source>
        <translation>挑战</translation>
    </message>
    <message>
        <source>Challenge the result</source>
        <translation>挑战执行结果</translation>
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
        <source>Changed around the time that the app was closed</source>
        <translation>在应用关闭前后有更改</translation>
    </message>
    <message>
        <source>Changed between the agent&apos;s calls</source>
        <translation>在智能体的两次调用之间有更改</translation>
    </message>
    <message>
        <source>Changed files</source>
        <translation>已更改的文件</translation>
    </message>
    <message>
        <source>Changed outside the project&apos;s folder, so your own changes in it would be committed too</source>
        <translation>在项目文件夹之外被更改，所以你自己在其中的更改也会一并提交</translation>
    </message>
    <message>
        <source>Changed while a command ran</source>
        <translation>在命令执行期间有更改</translation>
    </message>
    <message>
        <source>Changes</source>
        <translation>更改</translation>
    </message>
    <message>
        <source>Changes of {title}</source>
        <translation>{title} 的更改</translation>
    </message>
    <message>
        <source>Changes to show</source>
        <translation>要显示的更改</translation>
    </message>
    <message>
        <source>Changes to the plan</source>
        <translation>计划的更改</translation>
    </message>
    <message>
        <source>Check again</source>
        <translation>重新检查</translation>
    </message>
    <message>
        <source>Check its entry under “agents” in settings.json.</source>
        <translation>请检查它在 settings.json 的“agents”下的条目。</translation>
    </message>
    <message>
        <source>Check step {number}</source>
        <translation>检查步骤 {number}</translation>
    </message>
    <message>
        <source>Check that the account has ChatGPT Plus or Pro, and continue again.</source>
        <translation>请确认该账号有 ChatGPT Plus 或 Pro，然后再继续一次。</translation>
    </message>
    <message>
        <source>Check that the key in {place} may use this model.</source>
        <translation>请确认 {place} 中的密钥有权使用这个模型。</translation>
    </message>
    <message>
        <source>Check the account&apos;s funds, or choose another model in {place}.</source>
        <translation>请检查账号余额，或在 {place} 中选择其他模型。</translation>
    </message>
    <message>
        <source>Check the address (most end in /v1) and the protocol in {place}.</source>
        <translation>请检查 {place} 中的地址（多数以 /v1 结尾）和协议。</translation>
    </message>
    <message>
        <source>Check the address and the protocol in {place}.</source>
        <translation>请检查 {place} 中的地址和协议。</translation>
    </message>
    <message>
        <source>Check the address: neither streamable HTTP nor the older SSE is served there.</source>
        <translation>请检查地址：那里没有提供 streamable HTTP，也没有较旧的 SSE。</translation>
    </message>
    <message>
        <source>Check the disk&apos;s free space and the folder&apos;s permissions.</source>
        <translation>请检查磁盘的可用空间和文件夹的权限。</translation>
    </message>
    <message>
        <source>Check the key in the entry&apos;s &quot;headers&quot;.</source>
        <translation>请检查该条目 &quot;headers&quot; 中的密钥。</translation>
    </message>
    <message>
        <source>Check the key in {place}.</source>
        <translation>请检查 {place} 中的密钥。</translation>
    </message>
    <message>
        <source>Check the model&apos;s name, “{name}”, in {place}.</source>
        <translation>请检查 {place} 中的模型名称“{name}”。</translation>
    </message>
    <message>
        <source>Check the network, the proxy and the address in {place}.</source>
        <translation>请检查网络、代理服务器，以及 {place} 中的地址。</translation>
    </message>
    <message>
        <source>Checked again</source>
        <translation>已重新检查</translation>
    </message>
    <message>
        <source>Checked again: {objection}</source>
        <translation>重新检查：{objection}</translation>
    </message>
    <message>
        <source>Checking {title}…</source>
        <translation>正在检查 {title}…</translation>
    </message>
    <message>
        <source>Checks are tried in a scratch copy, before any work.</source>
        <translation>检查会在开始工作之前，在临时副本中试运行。</translation>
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
        <source>Choose a model that can call tools in {place}.</source>
        <translation>请在 {place} 中选择能调用工具的模型。</translation>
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
        <source>Choose another model, or a file on disk.</source>
        <translation>请选择其他模型，或磁盘上的文件。</translation>
    </message>
    <message>
        <source>Choose at least one file, and give a message.</source>
        <translation>请至少选择一个文件，并填写消息。</translation>
    </message>
    <message>
        <source>Choose or type an answer first.</source>
        <translation>请先选择或输入回答。</translation>
    </message>
    <message>
        <source>Choose the Responses protocol in {place}.</source>
        <translation>请在 {place} 中选择 Responses 协议。</translation>
    </message>
    <message>
        <source>Claude Code or Codex</source>
        <translation>Claude Code 或 Codex</translation>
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
        <source>Close find</source>
        <translation>关闭查找</translation>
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
        <source>Close the other sessions first.</source>
        <translation>请先关闭其他会话。</translation>
    </message>
    <message>
        <source>Collapse changes</source>
        <translation>收起更改</translation>
    </message>
    <message>
        <source>Collapse plans</source>
        <translation>收起计划</translation>
    </message>
    <message>
        <source>Collapse review</source>
        <translation>收起审阅</translation>
    </message>
    <message>
        <source>Collapse run</source>
        <translation>收起执行情况</translation>
    </message>
    <message>
        <source>Comm&amp;it…</source>
        <translation>提交(&amp;I)…</translation>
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
        <source>Commands can only read</source>
        <translation>命令只能读取</translation>
    </message>
    <message>
        <source>Commands cannot reach each other&apos;s servers, since `nsenter` (of util-linux) is missing or was refused.</source>
        <translation>因为 `nsenter`（属于 util-linux）不存在或被拒绝，命令无法连接到彼此的服务器。</translation>
    </message>
    <message>
        <source>Commands could change the link {link}. Name {path} instead.</source>
        <translation>命令可能改动链接 {link}。请改为指定 {path}。</translation>
    </message>
    <message>
        <source>Commands run on a throwaway copy</source>
        <translation>命令在用完即丢的副本上执行</translation>
    </message>
    <message>
        <source>Comment</source>
        <translation>评论</translation>
    </message>
    <message>
        <source>Comment on the selection</source>
        <translation>对选中的内容加上评论</translation>
    </message>
    <message>
        <source>Comment on these lines</source>
        <translation>对这几行加上评论</translation>
    </message>
    <message>
        <source>Commit each finished task</source>
        <translation>每完成一项任务就提交</translation>
    </message>
    <message>
        <source>Commit message</source>
        <translation>提交消息</translation>
    </message>
    <message>
        <source>Commit mine first</source>
        <translation>先提交我的更改</translation>
    </message>
    <message>
        <source>Commit without hooks</source>
        <translation>跳过钩子并提交</translation>
    </message>
    <message numerus="yes">
        <source>Commit {n:,} file</source>
        <comment>Commit {n:,} files</comment>
        <translation>
            <numerusform>提交 {n:,} 个文件</numerusform>
        </translation>
    </message>
    <message>
        <source>Commits</source>
        <translation>提交</translation>
    </message>
    <message>
        <source>Commits to no branch</source>
        <translation>不提交到任何分支</translation>
    </message>
    <message>
        <source>Commits to {branch}</source>
        <translation>提交到 {branch}</translation>
    </message>
    <message>
        <source>Committed</source>
        <translation>已提交</translation>
    </message>
    <message>
        <source>Committed {commit}: {subject}</source>
        <translation>已提交 {commit}：{subject}</translation>
    </message>
    <message>
        <source>Committing…</source>
        <translation>正在提交…</translation>
    </message>
    <message>
        <source>Commit…</source>
        <translation>提交…</translation>
    </message>
    <message>
        <source>Compact</source>
        <translation>压缩</translation>
    </message>
    <message>
        <source>Confirmed</source>
        <translation>已确认</translation>
    </message>
    <message>
        <source>Connect to a port</source>
        <translation>连接到端口</translation>
    </message>
    <message>
        <source>Connect to a socket</source>
        <translation>连接到套接字</translation>
    </message>
    <message>
        <source>Connect to the socket {subject}</source>
        <translation>连接到套接字 {subject}</translation>
    </message>
    <message>
        <source>Connect to your server on port {subject}</source>
        <translation>连接到你在端口 {subject} 上的服务器</translation>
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
        <source>Continue with ChatGPT</source>
        <translation>使用 ChatGPT 继续</translation>
    </message>
    <message>
        <source>Continue with ChatGPT first.</source>
        <translation>请先使用 ChatGPT 继续。</translation>
    </message>
    <message>
        <source>Conversation</source>
        <translation>对话</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Copy link</source>
        <translation>复制链接</translation>
    </message>
    <message>
        <source>Copy link address</source>
        <translation>复制链接地址</translation>
    </message>
    <message>
        <source>Copy message</source>
        <translation>复制消息</translation>
    </message>
    <message>
        <source>Copy path</source>
        <translation>复制路径</translation>
    </message>
    <message>
        <source>Copy report</source>
        <translation>复制报告</translation>
    </message>
    <message>
        <source>Create {name}</source>
        <translation>创建 {name}</translation>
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
        <source>Delete comment</source>
        <translation>删除评论</translation>
    </message>
    <message>
        <source>Delete comment {number}</source>
        <translation>删除评论 {number}</translation>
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
        <source>Denied</source>
        <translation>已拒绝</translation>
    </message>
    <message>
        <source>Deny</source>
        <translation>拒绝</translation>
    </message>
    <message>
        <source>Describe the change</source>
        <translation>描述这项更改</translation>
    </message>
    <message>
        <source>Describe what to plan</source>
        <translation>描述要规划的内容</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详细信息</translation>
    </message>
    <message>
        <source>Did not finish</source>
        <translation>未完成</translation>
    </message>
    <message>
        <source>Did you mean {command}?</source>
        <translation>你是指 {command} 吗？</translation>
    </message>
    <message>
        <source>Did you mean {tool}?</source>
        <translation>你是指 {tool} 吗？</translation>
    </message>
    <message>
        <source>Diff</source>
        <translation>差异</translation>
    </message>
    <message>
        <source>Disabled</source>
        <translation>禁用</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>丢弃</translation>
    </message>
    <message>
        <source>Discard changes</source>
        <translation>放弃更改</translation>
    </message>
    <message>
        <source>Discard the work</source>
        <translation>丢弃这些工作</translation>
    </message>
    <message>
        <source>Discarded the branch {branch}</source>
        <translation>已丢弃分支 {branch}</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>忽略</translation>
    </message>
    <message>
        <source>Dismiss notification</source>
        <translation>关闭通知</translation>
    </message>
    <message>
        <source>Dismiss progress</source>
        <translation>关闭进度</translation>
    </message>
    <message>
        <source>Dismiss: {about}</source>
        <translation>忽略：{about}</translation>
    </message>
    <message>
        <source>Document</source>
        <translation>文档</translation>
    </message>
    <message>
        <source>Does everything unasked, with no sandbox.</source>
        <translation>任何操作都不询问，也不使用沙箱。</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>已完成</translation>
    </message>
    <message>
        <source>Done before</source>
        <translation>先前已完成</translation>
    </message>
    <message>
        <source>Done by the commit</source>
        <translation>由提交完成</translation>
    </message>
    <message>
        <source>Done editing</source>
        <translation>编辑完成</translation>
    </message>
    <message>
        <source>Done with its sub-steps</source>
        <translation>随子步骤完成</translation>
    </message>
    <message>
        <source>Done, unverified</source>
        <translation>已完成，未验证</translation>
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
        <source>Draft again</source>
        <translation>重新草拟</translation>
    </message>
    <message>
        <source>Drafting a message…</source>
        <translation>正在草拟消息…</translation>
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
        <source>Each command asks first, as there is no sandbox</source>
        <translation>没有沙箱，所以每个命令都会先询问</translation>
    </message>
    <message>
        <source>Each task is committed on {branch}.</source>
        <translation>每项任务都提交到 {branch}。</translation>
    </message>
    <message>
        <source>Each task is committed on {branch}. Your folder stays as it is until you merge.</source>
        <translation>每项任务都提交到 {branch}。在你合并之前，你的文件夹保持不变。</translation>
    </message>
    <message>
        <source>Earlier and later messages</source>
        <translation>上一条或下一条消息</translation>
    </message>
    <message>
        <source>Earlier revision</source>
        <translation>较早的版本</translation>
    </message>
    <message>
        <source>Edit</source>
        <translation>编辑</translation>
    </message>
    <message>
        <source>Edit comment {number}</source>
        <translation>编辑评论 {number}</translation>
    </message>
    <message>
        <source>Edit {name}</source>
        <translation>编辑 {name}</translation>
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
        <source>Empty file added.</source>
        <translation>新增了空文件。</translation>
    </message>
    <message>
        <source>Empty file deleted.</source>
        <translation>删除了空文件。</translation>
    </message>
    <message>
        <source>End run</source>
        <translation>结束执行</translation>
    </message>
    <message>
        <source>Ended</source>
        <translation>已结束</translation>
    </message>
    <message>
        <source>Ended at its time limit, after {seconds} s</source>
        <translation>{seconds} 秒后因达到时间上限而结束</translation>
    </message>
    <message>
        <source>Enter plan mode</source>
        <translation>进入计划模式</translation>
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
        <source>Everything is committed.</source>
        <translation>全部都已提交。</translation>
    </message>
    <message>
        <source>Evidence</source>
        <translation>证据</translation>
    </message>
    <message>
        <source>Execute</source>
        <translation>执行</translation>
    </message>
    <message>
        <source>Execute {title}</source>
        <translation>执行 {title}</translation>
    </message>
    <message>
        <source>Exit plan mode</source>
        <translation>退出计划模式</translation>
    </message>
    <message>
        <source>Exit status {status}</source>
        <translation>退出码 {status}</translation>
    </message>
    <message>
        <source>Experimental. An agent that you have installed and signed in to does the thinking, on your own plan with its vendor. Its tools are off and it uses this app&apos;s, so the four promises hold. Sub-agents, Challenge, Compact and the spending cap need a model that the app calls itself.</source>
        <translation>实验性功能。由你已安装并登录的智能体负责思考，使用你向其提供商订阅的套餐。它自己的工具已关闭，改用本应用的工具，所以四项承诺依然成立。子智能体、挑战、压缩和花费上限需要由本应用直接调用的模型。</translation>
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
        <source>Explore agent</source>
        <translation>探索智能体</translation>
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
        <source>Fails now</source>
        <translation>当前失败</translation>
    </message>
    <message>
        <source>Fails now, before the work</source>
        <translation>当前失败（工作尚未开始）</translation>
    </message>
    <message>
        <source>Fault {number}</source>
        <translation>缺陷 {number}</translation>
    </message>
    <message>
        <source>Fault {number} is fixed: its command passes.</source>
        <translation>缺陷 {number} 已修正：它的命令通过了。</translation>
    </message>
    <message>
        <source>Fault {number}&apos;s command still fails.</source>
        <translation>缺陷 {number} 的命令仍然失败。</translation>
    </message>
    <message>
        <source>Feedback</source>
        <translation>反馈</translation>
    </message>
    <message>
        <source>Fetch</source>
        <translation>获取</translation>
    </message>
    <message>
        <source>Fetch a web page</source>
        <translation>获取网页</translation>
    </message>
    <message>
        <source>Fetch from {host}, which leads to {address}</source>
        <translation>从 {host} 获取，它指向 {address}</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Files that go back</source>
        <translation>要还原的文件</translation>
    </message>
    <message>
        <source>Files to choose from</source>
        <translation>可选择的文件</translation>
    </message>
    <message>
        <source>Filter by title or path</source>
        <translation>按标题或路径筛选</translation>
    </message>
    <message>
        <source>Filter plans</source>
        <translation>筛选计划</translation>
    </message>
    <message>
        <source>Find</source>
        <translation>查找</translation>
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
        <source>Find in the chat</source>
        <translation>在对话中查找</translation>
    </message>
    <message>
        <source>Finding a sandbox…</source>
        <translation>正在查找沙箱…</translation>
    </message>
    <message>
        <source>Finish step</source>
        <translation>完成步骤</translation>
    </message>
    <message>
        <source>Finish the pull request on the forge&apos;s own page.</source>
        <translation>请在托管平台的页面上完成拉取请求。</translation>
    </message>
    <message>
        <source>Finished</source>
        <translation>已完成</translation>
    </message>
    <message>
        <source>Finished in {folder}.</source>
        <translation>{folder}：已完成。</translation>
    </message>
    <message>
        <source>Finished tasks stay committed. What should become of the unfinished work?</source>
        <translation>已完成任务的提交会保留。未完成的工作要如何处理？</translation>
    </message>
    <message>
        <source>Fix</source>
        <translation>修正</translation>
    </message>
    <message>
        <source>Fix fault {number}</source>
        <translation>修正缺陷 {number}</translation>
    </message>
    <message>
        <source>Fix fault {number}: {title}</source>
        <translation>修正缺陷 {number}：{title}</translation>
    </message>
    <message>
        <source>Fixed</source>
        <translation>已修正</translation>
    </message>
    <message>
        <source>Float or dock review</source>
        <translation>浮动或停靠审阅面板</translation>
    </message>
    <message>
        <source>Folders that planning may write</source>
        <translation>规划时可写入的文件夹</translation>
    </message>
    <message>
        <source>Follow a redirect from {source}</source>
        <translation>跟随来自 {source} 的重定向</translation>
    </message>
    <message>
        <source>Follow-up</source>
        <translation>后续更改</translation>
    </message>
    <message>
        <source>Follow-up {number}</source>
        <translation>后续更改 {number}</translation>
    </message>
    <message>
        <source>For questions and small edits.</source>
        <translation>适合提问和小幅编辑。</translation>
    </message>
    <message>
        <source>For the rest of the run, with all your rights: {command}</source>
        <translation>在这次执行的剩余期间，以你的全部权限执行：{command}</translation>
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
        <source>Free some space, then try again.</source>
        <translation>请释放一些空间后再试。</translation>
    </message>
    <message>
        <source>Fresh context: the model no longer sees the messages above</source>
        <translation>全新的上下文：模型不再看到以上的消息</translation>
    </message>
    <message>
        <source>From a rule</source>
        <translation>来自规条</translation>
    </message>
    <message>
        <source>From the cache</source>
        <translation>来自缓存</translation>
    </message>
    <message>
        <source>Front matter</source>
        <translation>前置元数据</translation>
    </message>
    <message>
        <source>Full Access</source>
        <translation>完全访问权限</translation>
    </message>
    <message>
        <source>Full plan</source>
        <translation>完整计划</translation>
    </message>
    <message>
        <source>GGUF models (*.gguf);;All files (*)</source>
        <translation>GGUF 模型 (*.gguf);;所有文件 (*)</translation>
    </message>
    <message>
        <source>General agent</source>
        <translation>通用智能体</translation>
    </message>
    <message>
        <source>Get one at {address}. {hint}</source>
        <translation>可在 {address} 获取。{hint}</translation>
    </message>
    <message>
        <source>Git could not make the commit.</source>
        <translation>Git 无法创建提交。</translation>
    </message>
    <message>
        <source>Git could not merge the changes. This needs git 2.38 or later.</source>
        <translation>Git 无法合并更改。这需要 git 2.38 或更高版本。</translation>
    </message>
    <message>
        <source>Git could not merge the changes. {reason}</source>
        <translation>Git 无法合并更改。{reason}</translation>
    </message>
    <message>
        <source>Git could not reach {remote}, or sign in to it. Check its address and the network. Git cannot ask for a password here, so use a credential helper or an SSH agent.</source>
        <translation>Git 无法连接或登录 {remote}。请检查它的地址和网络。Git 在这里无法询问密码，请使用凭据助手或 SSH agent。</translation>
    </message>
    <message>
        <source>Git could not sign the commit. Unlock or correct your signing key.</source>
        <translation>Git 无法为提交签名。请解锁或修正你的签名密钥。</translation>
    </message>
    <message>
        <source>Git diff</source>
        <translation>Git 差异</translation>
    </message>
    <message>
        <source>Git does not allow “{name}” as a branch&apos;s name. Use letters, digits, - and /, with no spaces.</source>
        <translation>Git 不允许以“{name}”作为分支名称。请使用字母、数字、- 和 /，不要有空格。</translation>
    </message>
    <message>
        <source>Git failed: {reason}</source>
        <translation>Git 失败：{reason}</translation>
    </message>
    <message>
        <source>Git has no identity to commit under. Run `git config --global user.name &quot;Your Name&quot;` and `git config --global user.email you@example.com`.</source>
        <translation>Git 没有可用于提交的身份。请执行 `git config --global user.name &quot;Your Name&quot;` 和 `git config --global user.email you@example.com`。</translation>
    </message>
    <message>
        <source>Git ignores {subject}, so the commit lacks it, and a check fails without it.</source>
        <translation>Git 忽略 {subject}，所以提交中没有它，而缺少它会有一项检查失败。</translation>
    </message>
    <message>
        <source>Git log</source>
        <translation>Git 日志</translation>
    </message>
    <message>
        <source>Git status</source>
        <translation>Git 状态</translation>
    </message>
    <message>
        <source>Git&apos;s index is locked. If no other git program is running, delete {lock}.</source>
        <translation>Git 的索引已锁定。如果没有其他 git 程序正在执行，请删除 {lock}。</translation>
    </message>
    <message>
        <source>Git&apos;s setting {setting} runs {path} outside the sandbox, and the agent may have changed that file. Read it and commit it yourself, or move it out of the project.</source>
        <translation>Git 的设置 {setting} 会在沙箱之外执行 {path}，而智能体可能更改过该文件。请阅读后自行提交，或将它移出项目。</translation>
    </message>
    <message>
        <source>Go back to this revision</source>
        <translation>回到这个版本</translation>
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
        <source>Go to the next flagged line</source>
        <translation>转到下一个标记的行</translation>
    </message>
    <message>
        <source>Got it</source>
        <translation>知道了</translation>
    </message>
    <message>
        <source>Grant</source>
        <translation>授权</translation>
    </message>
    <message>
        <source>Grant and retry</source>
        <translation>授权并重试</translation>
    </message>
    <message>
        <source>Grant problem</source>
        <translation>授权问题</translation>
    </message>
    <message>
        <source>Grants</source>
        <translation>授权</translation>
    </message>
    <message>
        <source>HEAD is detached, so the commits would be on no branch. Start a new one to keep them.</source>
        <translation>HEAD 处于分离状态，提交将不属于任何分支。请创建新分支来保留它们。</translation>
    </message>
    <message>
        <source>HEAD is detached, so there is no branch to push. Start one with New branch first.</source>
        <translation>HEAD 处于分离状态，没有可推送的分支。请先用“新建分支”创建一个。</translation>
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
        <source>Have a fresh agent look for faults in the finished run</source>
        <translation>让全新的智能体在已完成的执行中寻找缺陷</translation>
    </message>
    <message>
        <source>Header name</source>
        <translation>请求头名称</translation>
    </message>
    <message>
        <source>Header value</source>
        <translation>请求头的值</translation>
    </message>
    <message>
        <source>Headers</source>
        <translation>请求头</translation>
    </message>
    <message>
        <source>Help</source>
        <translation>帮助</translation>
    </message>
    <message>
        <source>Hide the output</source>
        <translation>隐藏输出</translation>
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
        <source>How the agent works once you approve</source>
        <translation>批准之后智能体的工作方式</translation>
    </message>
    <message>
        <source>If it takes a key instead, put that in the entry&apos;s &quot;headers&quot;.</source>
        <translation>如果它使用的是密钥，请把密钥放进该条目的 &quot;headers&quot;。</translation>
    </message>
    <message>
        <source>Image</source>
        <translation>图片</translation>
    </message>
    <message>
        <source>Image: {description}</source>
        <translation>图片：{description}</translation>
    </message>
    <message>
        <source>In a checkout of its own</source>
        <translation>在专属的工作副本中</translation>
    </message>
    <message>
        <source>In its own checkout, a run never meets your uncommitted work.</source>
        <translation>在专属的工作副本中执行，就不会碰到你未提交的工作。</translation>
    </message>
    <message>
        <source>In my folder</source>
        <translation>在我的文件夹中</translation>
    </message>
    <message>
        <source>In permissions.{kind}, {error}</source>
        <translation>在 permissions.{kind} 中，{error}</translation>
    </message>
    <message>
        <source>In progress</source>
        <translation>进行中</translation>
    </message>
    <message>
        <source>In the agent&apos;s checkout</source>
        <translation>在智能体的工作副本中</translation>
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
        <source>In the run&apos;s checkout</source>
        <translation>在这次执行的工作副本中</translation>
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
        <source>Install it with `npm install -g {package}`, on Node.js 22 or later.</source>
        <translation>请在 Node.js 22 或更新的版本上，用 `npm install -g {package}` 安装它。</translation>
    </message>
    <message>
        <source>Installed for the run only</source>
        <translation>只为这次执行安装</translation>
    </message>
    <message>
        <source>Interrupted</source>
        <translation>已中断</translation>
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
        <source>It cannot run unasked in a scratch sandbox.</source>
        <translation>它无法未经询问就在临时沙箱中执行。</translation>
    </message>
    <message>
        <source>It changes only tests, and its check passes.</source>
        <translation>它只更改了测试，而且检查通过。</translation>
    </message>
    <message>
        <source>It comes from Hugging Face.</source>
        <translation>下载来源为 Hugging Face。</translation>
    </message>
    <message>
        <source>It could change your files here, and there is no sandbox to hold it.</source>
        <translation>它在这里可能更改你的文件，而且没有沙箱可以限制它。</translation>
    </message>
    <message>
        <source>It did not end within {seconds:.0f} s.</source>
        <translation>它没有在 {seconds:.0f} 秒内结束。</translation>
    </message>
    <message>
        <source>It does the planning and the work. You can change it later in Settings.</source>
        <translation>它负责规划与执行。之后可以在“设置”中更换。</translation>
    </message>
    <message>
        <source>It ended with exit status {status}.</source>
        <translation>它以退出状态 {status} 结束。</translation>
    </message>
    <message>
        <source>It ended with status {status}.</source>
        <translation>它已结束，退出码为 {status}。</translation>
    </message>
    <message>
        <source>It gave no reason.</source>
        <translation>它没有说明原因。</translation>
    </message>
    <message>
        <source>It goes to the system keyring, never to a file.</source>
        <translation>密钥只会存入系统密钥环，不会写入文件。</translation>
    </message>
    <message>
        <source>It has cost about ${cost:.2f}. Going on allows another ${cap:.2f}.</source>
        <translation>当前已花费约 ${cost:.2f}。继续将允许再花费 ${cap:.2f}。</translation>
    </message>
    <message>
        <source>It holds for this project, and Settings can take it back.</source>
        <translation>它对这个项目有效，可以在设置中收回。</translation>
    </message>
    <message>
        <source>It holds your home folder, with its credential stores. Name a folder inside that.</source>
        <translation>它包含你的主目录及其中的凭据。请指定主目录里面的文件夹。</translation>
    </message>
    <message>
        <source>It holds {store}, which has credentials or this app&apos;s data. Name a folder beside that.</source>
        <translation>它包含 {store}，其中有凭据或本应用的数据。请指定它旁边的文件夹。</translation>
    </message>
    <message>
        <source>It is damaged. Repair, or `ctor --repair`, sets it aside and keeps all that can be read.</source>
        <translation>文件已损坏。使用“修复”或 `ctor --repair` 会将它搁置，并保留所有可读取的内容。</translation>
    </message>
    <message>
        <source>It is named but not attached: {error}</source>
        <translation>已提及但未附加：{error}</translation>
    </message>
    <message>
        <source>It is not text, or too large to show.</source>
        <translation>它不是文本，或太大而无法显示。</translation>
    </message>
    <message>
        <source>It is part of the project&apos;s repository. The rule is for folders outside it.</source>
        <translation>它是项目仓库的一部分。这条规条用于仓库之外的文件夹。</translation>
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
        <source>It needs a sandbox that can make a throwaway copy. {problem}</source>
        <translation>它需要能创建用完即丢副本的沙箱。{problem}</translation>
    </message>
    <message>
        <source>It printed nothing.</source>
        <translation>没有任何输出。</translation>
    </message>
    <message>
        <source>It ran in a sandbox; see Hooks in the manual.</source>
        <translation>它在沙箱中执行；请参阅手册的 Hooks 一页。</translation>
    </message>
    <message>
        <source>It ran out of time.</source>
        <translation>执行超时。</translation>
    </message>
    <message>
        <source>It sent a message larger than the limit of {limit:g} MB.</source>
        <translation>它发送的消息超过上限 {limit:g} MB。</translation>
    </message>
    <message>
        <source>It skipped tests, and the sandbox has no grant of {rules}.</source>
        <translation>它跳过了测试，而沙箱没有 {rules} 的授权。</translation>
    </message>
    <message>
        <source>It wants {wanted} GB of memory, and this computer has {had} GB.</source>
        <translation>需要 {wanted} GB 内存，这台电脑有 {had} GB。</translation>
    </message>
    <message>
        <source>It was ended at its time limit, after {seconds:.0f} s.</source>
        <translation>它在 {seconds:.0f} 秒后达到时限而被终止。</translation>
    </message>
    <message>
        <source>It was {old}, and is now {new}.</source>
        <translation>它原本是{old}，现在是{new}。</translation>
    </message>
    <message>
        <source>Its check failed before the change, and passes now.</source>
        <translation>它的检查在更改前失败，现在通过。</translation>
    </message>
    <message>
        <source>Its check fails on the old code, and passes now.</source>
        <translation>它的检查在旧代码上失败，现在通过。</translation>
    </message>
    <message>
        <source>Its check fails, as the plan expects.</source>
        <translation>它的检查如计划预期地失败。</translation>
    </message>
    <message>
        <source>Its check only passes: it passes on the old code too.</source>
        <translation>它的检查只是通过：在旧代码上也会通过。</translation>
    </message>
    <message>
        <source>Its check only passes: the run did not see it fail.</source>
        <translation>它的检查只是通过：这次执行没有看到它失败。</translation>
    </message>
    <message>
        <source>Its check passed, but ran no test.</source>
        <translation>它的检查通过了，但没有执行任何测试。</translation>
    </message>
    <message>
        <source>Its conversation goes for good. The project&apos;s files stay as they are.</source>
        <translation>对话将永久删除，项目的文件不受影响。</translation>
    </message>
    <message>
        <source>Its output starts like JSON, and is not one JSON object.</source>
        <translation>它的输出开头像 JSON，但不是单一的 JSON 对象。</translation>
    </message>
    <message>
        <source>JSON allows no comments. Remove this one</source>
        <translation>JSON 不允许注释。请移除这个注释</translation>
    </message>
    <message>
        <source>JSON allows no trailing comma after the last entry. Remove it</source>
        <translation>JSON 不允许最后一项之后有逗号。请移除它</translation>
    </message>
    <message>
        <source>JSON does not allow the character {character} here. Type it again in ASCII</source>
        <translation>JSON 不允许这里出现字符 {character}。请用 ASCII 重新输入</translation>
    </message>
    <message>
        <source>JSON takes only straight double quotes. Replace {quote} with &quot;</source>
        <translation>JSON 只接受直双引号。请把 {quote} 换成 &quot;</translation>
    </message>
    <message>
        <source>Job output</source>
        <translation>后台作业输出</translation>
    </message>
    <message>
        <source>Keep</source>
        <translation>保留</translation>
    </message>
    <message>
        <source>Keep the branch</source>
        <translation>保留分支</translation>
    </message>
    <message>
        <source>Keep the run&apos;s checkout</source>
        <translation>仍使用专属的工作副本</translation>
    </message>
    <message>
        <source>Keep: {about}</source>
        <translation>保留：{about}</translation>
    </message>
    <message>
        <source>Kept the branch {branch}</source>
        <translation>已保留分支 {branch}</translation>
    </message>
    <message>
        <source>Keyboard shortcuts</source>
        <translation>键盘快捷键</translation>
    </message>
    <message>
        <source>Kind of grant</source>
        <translation>授权种类</translation>
    </message>
    <message>
        <source>Lan&amp;guage</source>
        <translation>语言(&amp;G)</translation>
    </message>
    <message>
        <source>Land it on this branch</source>
        <translation>合入这个分支</translation>
    </message>
    <message>
        <source>Last turn</source>
        <translation>上一轮</translation>
    </message>
    <message>
        <source>Leave empty to keep it</source>
        <translation>留空即保留原值</translation>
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
        <source>Leave out</source>
        <translation>排除</translation>
    </message>
    <message>
        <source>Leave out {title}</source>
        <translation>排除 {title}</translation>
    </message>
    <message>
        <source>Leave plan mode</source>
        <translation>退出计划模式</translation>
    </message>
    <message>
        <source>Leave plan mode first.</source>
        <translation>请先退出计划模式。</translation>
    </message>
    <message>
        <source>Leave them out</source>
        <translation>不纳入这些更改</translation>
    </message>
    <message>
        <source>Left out for a model that takes none.</source>
        <translation>模型不支持时会忽略。</translation>
    </message>
    <message>
        <source>Let a command connect to your server on port {port}</source>
        <translation>让命令连接到你在端口 {port} 上的服务器</translation>
    </message>
    <message>
        <source>Let a command reach {host}</source>
        <translation>让命令连接到 {host}</translation>
    </message>
    <message>
        <source>Let a command reach {host} at a private address</source>
        <translation>允许命令连接位于私有地址的 {host}</translation>
    </message>
    <message>
        <source>Let the agent resolve it</source>
        <translation>交给智能体解决</translation>
    </message>
    <message>
        <source>Let {tool} go on</source>
        <translation>让 {tool} 继续</translation>
    </message>
    <message>
        <source>Light theme</source>
        <translation>浅色主题</translation>
    </message>
    <message>
        <source>Line {number}: {text}</source>
        <translation>第 {number} 行：{text}</translation>
    </message>
    <message>
        <source>List</source>
        <translation>列出</translation>
    </message>
    <message>
        <source>List models</source>
        <translation>列出模型</translation>
    </message>
    <message>
        <source>Load a model that can call tools, or give llama.cpp such a template with --chat-template-file.</source>
        <translation>请加载能调用工具的模型，或用 --chat-template-file 为 llama.cpp 指定支持工具的模板。</translation>
    </message>
    <message>
        <source>Load a model that can call tools.</source>
        <translation>请加载能调用工具的模型。</translation>
    </message>
    <message>
        <source>Load the skill</source>
        <translation>加载技能</translation>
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
        <source>Locate folder…</source>
        <translation>指定文件夹位置…</translation>
    </message>
    <message>
        <source>Look again</source>
        <translation>刷新</translation>
    </message>
    <message>
        <source>Look at each task before the next begins.</source>
        <translation>在下一个任务开始前，先查看每个任务。</translation>
    </message>
    <message>
        <source>Look at these</source>
        <translation>请看看这些</translation>
    </message>
    <message>
        <source>Looking for faults</source>
        <translation>正在寻找缺陷</translation>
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
        <source>Made by a check, and left out of the commits</source>
        <translation>由检查生成，未纳入提交</translation>
    </message>
    <message>
        <source>Manage usage</source>
        <translation>管理用量</translation>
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
        <source>Marked done by you</source>
        <translation>由你标记为完成</translation>
    </message>
    <message>
        <source>Medium</source>
        <translation>中</translation>
    </message>
    <message>
        <source>Mend that, then try again.</source>
        <translation>请排除问题后再试。</translation>
    </message>
    <message>
        <source>Mention a file</source>
        <translation>提及文件</translation>
    </message>
    <message>
        <source>Merge</source>
        <translation>合并</translation>
    </message>
    <message>
        <source>Merge into {branch}</source>
        <translation>合并到 {branch}</translation>
    </message>
    <message>
        <source>Merged the branch {branch}</source>
        <translation>已合并分支 {branch}</translation>
    </message>
    <message>
        <source>Merged the branch {branch} into {target}</source>
        <translation>已把分支 {branch} 合并到 {target}</translation>
    </message>
    <message>
        <source>Message</source>
        <translation>消息</translation>
    </message>
    <message>
        <source>Message from the lead</source>
        <translation>来自主智能体的消息</translation>
    </message>
    <message>
        <source>Message from {name}</source>
        <translation>来自 {name} 的消息</translation>
    </message>
    <message>
        <source>Mode</source>
        <translation>模式</translation>
    </message>
    <message>
        <source>Mode after approval</source>
        <translation>批准后的模式</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Model for carrying out</source>
        <translation>执行计划的模型</translation>
    </message>
    <message>
        <source>Model for the second opinion</source>
        <translation>提供第二意见的模型</translation>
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
        <source>More able than the 4B, and slower.</source>
        <translation>比 4B 更强，但较慢。</translation>
    </message>
    <message>
        <source>My edits to the plan:</source>
        <translation>我对计划的修改：</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Name of the new branch</source>
        <translation>新分支的名称</translation>
    </message>
    <message>
        <source>Name the plan to carry out, as in /plan execute plan/my-change.md</source>
        <translation>请指定要执行的计划，例如 /plan execute plan/my-change.md</translation>
    </message>
    <message>
        <source>Needs sign-in</source>
        <translation>需要登录</translation>
    </message>
    <message>
        <source>New &amp;branch…</source>
        <translation>新建分支(&amp;B)…</translation>
    </message>
    <message>
        <source>New branch</source>
        <translation>新建分支</translation>
    </message>
    <message>
        <source>New branch…</source>
        <translation>新建分支…</translation>
    </message>
    <message>
        <source>New commits on the branch overlap uncommitted work, so {files} has conflict markers.</source>
        <translation>分支上的新提交与未提交的成果重叠，所以 {files} 中有冲突标记。</translation>
    </message>
    <message>
        <source>New commits on your branch conflict with it in {files}.</source>
        <translation>你分支上的新提交与它在 {files} 中有冲突。</translation>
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
        <source>New session in its own c&amp;heckout</source>
        <translation>在专属工作副本中新建会话(&amp;H)</translation>
    </message>
    <message>
        <source>New session in this project</source>
        <translation>在此项目中新建会话</translation>
    </message>
    <message>
        <source>Next</source>
        <translation>下一个</translation>
    </message>
    <message>
        <source>Next match (older)</source>
        <translation>下一个匹配项（较旧）</translation>
    </message>
    <message>
        <source>Next request</source>
        <translation>下一个请求</translation>
    </message>
    <message>
        <source>No branch is checked out</source>
        <translation>目前不在任何分支上</translation>
    </message>
    <message>
        <source>No cap</source>
        <translation>无上限</translation>
    </message>
    <message>
        <source>No check shows that it works.</source>
        <translation>没有检查能证明它可以工作。</translation>
    </message>
    <message>
        <source>No editor was found. Name yours in $VISUAL or $EDITOR.</source>
        <translation>找不到编辑器。请在 $VISUAL 或 $EDITOR 中指定。</translation>
    </message>
    <message>
        <source>No fault confirmed</source>
        <translation>没有确认的缺陷</translation>
    </message>
    <message>
        <source>No file will change. You can undo this.</source>
        <translation>不会更改任何文件。此操作可以撤销。</translation>
    </message>
    <message>
        <source>No finished step has a check that should pass now</source>
        <translation>已完成的步骤中，没有现在应该通过的检查</translation>
    </message>
    <message>
        <source>No folder is at {path}. Create it, or take the grant back.</source>
        <translation>{path} 没有文件夹。请创建它，或收回授权。</translation>
    </message>
    <message>
        <source>No key? “This computer” needs none, and no account.</source>
        <translation>没有密钥？“这台电脑”无需密钥，也无需账号。</translation>
    </message>
    <message>
        <source>No keyring holds your sign-in. Unlock yours and restart the servers, or sign in again.</source>
        <translation>没有密钥环存有你的登录信息。请解锁密钥环并重启服务器，或重新登录。</translation>
    </message>
    <message>
        <source>No keyring showed the tokens. If yours is locked, unlock it and run `ctor --sign-out`.</source>
        <translation>密钥环中找不到令牌。如果密钥环已锁定，请解锁后执行 `ctor --sign-out`。</translation>
    </message>
    <message>
        <source>No matches</source>
        <translation>没有匹配项</translation>
    </message>
    <message>
        <source>No message could be drafted. {reason}</source>
        <translation>无法草拟消息。{reason}</translation>
    </message>
    <message>
        <source>No model is chosen yet.
Choose one in the window&apos;s settings, or set CTOR_BASE_URL, CTOR_MODEL and CTOR_API_KEY.</source>
        <translation>尚未选择模型。
请在窗口的设置中选择，或设置 CTOR_BASE_URL、CTOR_MODEL 和 CTOR_API_KEY。</translation>
    </message>
    <message>
        <source>No output</source>
        <translation>没有输出</translation>
    </message>
    <message>
        <source>No output yet</source>
        <translation>暂无输出</translation>
    </message>
    <message>
        <source>No plan is under review.</source>
        <translation>当前没有正在审阅的计划。</translation>
    </message>
    <message>
        <source>No plan matches.</source>
        <translation>没有匹配的计划。</translation>
    </message>
    <message>
        <source>No project is open</source>
        <translation>没有打开的项目</translation>
    </message>
    <message>
        <source>No run yet</source>
        <translation>尚未执行</translation>
    </message>
    <message>
        <source>No sandbox</source>
        <translation>没有沙箱</translation>
    </message>
    <message>
        <source>No sandbox can hold it, so git could run programs that the repository configures.</source>
        <translation>没有沙箱能限制它，因此 git 可能执行仓库所设置的程序。</translation>
    </message>
    <message>
        <source>No sandbox can hold it, so this command could change the project while planning.</source>
        <translation>没有沙箱能限制它，因此这个命令可能在规划期间更改项目。</translation>
    </message>
    <message>
        <source>No sandbox can hold it, so this command would run with all your rights.</source>
        <translation>没有沙箱能限制它，因此这个命令会以你的全部权限执行。</translation>
    </message>
    <message>
        <source>No second opinion</source>
        <translation>未能获取第二意见</translation>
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
        <source>No socket is at {path}.</source>
        <translation>{path} 没有套接字。</translation>
    </message>
    <message>
        <source>No steps</source>
        <translation>没有步骤</translation>
    </message>
    <message>
        <source>No system keyring would take the header {name}, so it is held only until you quit. To keep it, install or unlock a keyring.</source>
        <translation>没有系统密钥环可以保存请求头 {name}，所以只会保留到你退出为止。若要保留，请安装或解锁密钥环。</translation>
    </message>
    <message>
        <source>No system keyring would take the key, so it is held only until you quit. To keep it, install or unlock a keyring, or set {variable}.</source>
        <translation>没有可存放密钥的系统密钥环，因此密钥只保留到你退出程序为止。若要保留，请安装或解锁密钥环，或设置 {variable}。</translation>
    </message>
    <message>
        <source>No system keyring would take the sign-in, so it lasts only until you quit. To keep it, install or unlock a keyring.</source>
        <translation>没有系统密钥环可以保存登录信息，所以只会保留到你退出程序为止。若要保留，请安装或解锁密钥环。</translation>
    </message>
    <message>
        <source>No terminal was found. Name yours in $TERMINAL. The agent works in {folder}.</source>
        <translation>找不到终端。请在 $TERMINAL 中指定你的终端。智能体在 {folder} 中工作。</translation>
    </message>
    <message>
        <source>None of them</source>
        <translation>都不选</translation>
    </message>
    <message>
        <source>Not committed. {problem}</source>
        <translation>尚未提交。{problem}</translation>
    </message>
    <message>
        <source>Not committed: {title}</source>
        <translation>未提交：{title}</translation>
    </message>
    <message>
        <source>Not done</source>
        <translation>未完成</translation>
    </message>
    <message>
        <source>Not every command in this line can be checked against your rules.</source>
        <translation>这一行中有些命令无法按你的规则检查。</translation>
    </message>
    <message>
        <source>Not in use. {why}</source>
        <translation>未生效。{why}</translation>
    </message>
    <message>
        <source>Not landed</source>
        <translation>未合入</translation>
    </message>
    <message>
        <source>Not named in the plan</source>
        <translation>计划中未提及</translation>
    </message>
    <message>
        <source>Not now</source>
        <translation>暂不</translation>
    </message>
    <message>
        <source>Not shown: the changes before it are already too long.</source>
        <translation>未显示：在它之前的更改已经太长。</translation>
    </message>
    <message>
        <source>Not tried</source>
        <translation>未试运行</translation>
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
        <source>Nothing has changed.</source>
        <translation>没有任何更改。</translation>
    </message>
    <message>
        <source>Nothing is granted. When a command needs an env file, a variable, a server or a folder from outside the sandbox, you are offered it, and what you grant is listed here.</source>
        <translation>尚未授权任何内容。当命令需要沙箱之外的 env 文件、变量、服务器或文件夹时，会询问你，你授权的内容会列在这里。</translation>
    </message>
    <message>
        <source>Nothing matches</source>
        <translation>没有匹配项</translation>
    </message>
    <message>
        <source>Nothing of yours has changed, and the task&apos;s work is kept.</source>
        <translation>你的内容都没有变动，这项任务的工作也已保留。</translation>
    </message>
    <message>
        <source>Nothing was approved. {problem}</source>
        <translation>没有批准任何内容。{problem}</translation>
    </message>
    <message>
        <source>Nothing was changed, as other changes overlap this work in {files}. Undo or move those changes first.</source>
        <translation>没有更改任何内容，因为其他更改与这些工作在 {files} 中有重叠。请先撤销或移走那些更改。</translation>
    </message>
    <message>
        <source>Nothing was changed, as {path} cannot be written: {reason}.</source>
        <translation>没有做任何更改，因为无法写入 {path}：{reason}。</translation>
    </message>
    <message>
        <source>Nothing was merged, as the run has unfinished work in {files}. Resume it, or keep the branch, which commits that work.</source>
        <translation>没有合并任何内容，因为这次执行在 {files} 中还有未完成的工作。请继续执行，或保留分支（这会提交那些工作）。</translation>
    </message>
    <message>
        <source>Nothing was merged, as there are uncommitted changes in {files}. Commit or revert them.</source>
        <translation>没有合并任何内容，因为 {files} 中有未提交的更改。请提交或还原它们。</translation>
    </message>
    <message>
        <source>Nothing was merged, as {branch} conflicts with your branch in {files}. Keep the branch, then run `git merge {branch}` and resolve the conflict.</source>
        <translation>没有合并任何内容，因为 {branch} 与你的分支在 {files} 中有冲突。请保留分支，然后执行 `git merge {branch}` 并解决冲突。</translation>
    </message>
    <message>
        <source>Nothing was merged. Switch to the branch that {branch} should join, then merge again.</source>
        <translation>没有合并任何内容。请切换到 {branch} 要并入的分支，再合并一次。</translation>
    </message>
    <message>
        <source>Nothing was pushed, as {remote} has commits on {branch} that you do not have. With that branch checked out, run `git pull --rebase {remote} {branch}`, and push again.</source>
        <translation>没有推送任何内容，因为 {remote} 的 {branch} 上有你没有的提交。请切换到该分支，执行 `git pull --rebase {remote} {branch}`，然后再推送。</translation>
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
        <source>Older tool results were shortened for the model, to free its context.</source>
        <translation>已为模型缩短较早的工具结果，以腾出上下文。</translation>
    </message>
    <message>
        <source>On a branch of its own. Your folder stays as it is until you merge.</source>
        <translation>在专属的分支上进行。合并之前，你的文件夹会保持原样。</translation>
    </message>
    <message>
        <source>On macOS the sandbox is read-only: builds that write the project fail while planning, and auto mode is off.</source>
        <translation>macOS 上的沙箱是只读的：规划期间会写入项目的构建将失败，自动模式也无法使用。</translation>
    </message>
    <message>
        <source>On words that are not in this text, “{quote}”:
{text}</source>
        <translation>关于当前内容中已没有的“{quote}”：
{text}</translation>
    </message>
    <message>
        <source>On {place}:</source>
        <translation>关于 {place}：</translation>
    </message>
    <message>
        <source>On “{words}”: </source>
        <translation>关于“{words}”：</translation>
    </message>
    <message>
        <source>Once a plan is approved or executed, its tasks and their evidence appear here.</source>
        <translation>计划批准或执行后，它的任务和证据会显示在这里。</translation>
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
        <source>Only VS Code fills in {text}. Put the value in a variable, and name that.</source>
        <translation>只有 VS Code 会填入 {text}。请把值放进变量，并指定该变量。</translation>
    </message>
    <message>
        <source>Only a finished task can be undone, and only an undone one redone.</source>
        <translation>只能撤销已完成的任务，也只能重做已撤销的任务。</translation>
    </message>
    <message>
        <source>Only a run that is over can be challenged.</source>
        <translation>只能挑战已经结束的执行。</translation>
    </message>
    <message>
        <source>Only if the server asks for one</source>
        <translation>服务器要求时才需填写</translation>
    </message>
    <message>
        <source>Only its line ends or encoding changed.</source>
        <translation>只有换行符或编码有更改。</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Open &amp;terminal</source>
        <translation>打开终端(&amp;T)</translation>
    </message>
    <message>
        <source>Open a session in a project to see its grants.</source>
        <translation>在项目中打开会话，即可查看它的授权。</translation>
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
        <source>Open in your browser</source>
        <translation>在浏览器中打开</translation>
    </message>
    <message>
        <source>Open in your editor</source>
        <translation>在编辑器中打开</translation>
    </message>
    <message>
        <source>Open plan file</source>
        <translation>打开计划文件</translation>
    </message>
    <message>
        <source>Open pull re&amp;quest</source>
        <translation>创建拉取请求(&amp;Q)</translation>
    </message>
    <message>
        <source>Open pull request</source>
        <translation>创建拉取请求</translation>
    </message>
    <message>
        <source>Open terminal</source>
        <translation>打开终端</translation>
    </message>
    <message>
        <source>Open {title}</source>
        <translation>打开 {title}</translation>
    </message>
    <message>
        <source>OpenAI does not allow this request on your ChatGPT plan. Use another model, or a key.</source>
        <translation>OpenAI 不允许用你的 ChatGPT 套餐发出这个请求。请改用其他模型或密钥。</translation>
    </message>
    <message>
        <source>OpenAI refused the sign-in ({code}).</source>
        <translation>OpenAI 拒绝了登录（{code}）。</translation>
    </message>
    <message>
        <source>OpenAI&apos;s answer did not name this app&apos;s registration. Continue again.</source>
        <translation>OpenAI 的回复没有指明本应用的注册。请再继续一次。</translation>
    </message>
    <message>
        <source>OpenAI&apos;s proof of who you are is not valid. Check the clock, and continue again.</source>
        <translation>OpenAI 给出的身份证明无效。请检查时钟，然后再继续一次。</translation>
    </message>
    <message>
        <source>OpenAI&apos;s sign-in server cannot be reached just now.</source>
        <translation>目前无法连接到 OpenAI 的登录服务器。</translation>
    </message>
    <message>
        <source>OpenAI&apos;s sign-in server sent an answer that cannot be read.</source>
        <translation>OpenAI 的登录服务器返回了无法读取的回复。</translation>
    </message>
    <message>
        <source>OpenRouter cannot be reached just now. Check the network, and sign in again.</source>
        <translation>目前无法连接到 OpenRouter。请检查网络，然后重新登录。</translation>
    </message>
    <message>
        <source>Opening the pull request…</source>
        <translation>正在创建拉取请求…</translation>
    </message>
    <message>
        <source>Optional</source>
        <translation>可选</translation>
    </message>
    <message>
        <source>Optional · </source>
        <translation>可选 · </translation>
    </message>
    <message>
        <source>Optional, and not done</source>
        <translation>可选且未完成</translation>
    </message>
    <message>
        <source>Options</source>
        <translation>选项</translation>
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
        <source>Outcome</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Outline</source>
        <translation>大纲</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>Output of the check</source>
        <translation>检查的输出</translation>
    </message>
    <message>
        <source>Outside the sandbox</source>
        <translation>在沙箱之外</translation>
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
        <source>Passed the agent&apos;s own check</source>
        <translation>通过智能体自选的检查</translation>
    </message>
    <message>
        <source>Passes now, and this step must make it fail</source>
        <translation>目前通过，而这个步骤必须让它失败</translation>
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
        <source>Pause after each task</source>
        <translation>每个任务完成后暂停</translation>
    </message>
    <message>
        <source>Paused</source>
        <translation>已暂停</translation>
    </message>
    <message>
        <source>Paused after this task, as you asked.</source>
        <translation>已按你的要求，在这个任务之后暂停。</translation>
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
        <source>Plan check</source>
        <translation>计划检查</translation>
    </message>
    <message>
        <source>Plan mode</source>
        <translation>计划模式</translation>
    </message>
    <message>
        <source>Plan mode is not on.</source>
        <translation>当前不在计划模式。</translation>
    </message>
    <message>
        <source>Plan mode, or approve with feedback</source>
        <translation>切换计划模式，或附上意见并批准</translation>
    </message>
    <message>
        <source>Plan progress</source>
        <translation>计划进度</translation>
    </message>
    <message>
        <source>Plan text</source>
        <translation>计划内容</translation>
    </message>
    <message>
        <source>Plan under review</source>
        <translation>审阅中的计划</translation>
    </message>
    <message>
        <source>Planning cannot change your files, but what this server does is outside that promise: a command can change its data for real.</source>
        <translation>规划无法更改你的文件，但这个服务器的行为不在该承诺之内：命令可以真正改动它的数据。</translation>
    </message>
    <message>
        <source>Planning works on a copy of the project, which is slower, because another disk is mounted inside it.</source>
        <translation>因为项目内挂载了另一个磁盘，规划会在项目的副本上进行，速度较慢。</translation>
    </message>
    <message>
        <source>Planning works on a copy of the project, which is slower. Bubblewrap 0.11 or later needs no copy.</source>
        <translation>规划会在项目的副本上进行，速度较慢。bubblewrap 0.11 以上的版本不需要副本。</translation>
    </message>
    <message>
        <source>Plans</source>
        <translation>计划</translation>
    </message>
    <message>
        <source>Plans of the project</source>
        <translation>项目的计划</translation>
    </message>
    <message>
        <source>Port {port} is taken or reserved on your side, so the background server is at {link}</source>
        <translation>端口 {port} 在你这边已被占用或保留，所以后台服务器位于 {link}</translation>
    </message>
    <message>
        <source>Preview</source>
        <translation>预览</translation>
    </message>
    <message>
        <source>Preview of your edit</source>
        <translation>编辑预览</translation>
    </message>
    <message>
        <source>Previous match (newer)</source>
        <translation>上一个匹配项（较新）</translation>
    </message>
    <message>
        <source>Previous request</source>
        <translation>上一个请求</translation>
    </message>
    <message>
        <source>Programs outside the sandbox, such as Docker, see your folder and not the run&apos;s own checkout. Unless the run works in your folder, a check that runs outside it counts as unverified.</source>
        <translation>沙箱之外的程序（例如 Docker）看到的是你的文件夹，而不是这次执行专属的工作副本。除非改在你的文件夹中执行，否则在沙箱之外执行的检查会视为未验证。</translation>
    </message>
    <message>
        <source>Protocol</source>
        <translation>协议</translation>
    </message>
    <message>
        <source>Push</source>
        <translation>推送</translation>
    </message>
    <message>
        <source>Push the branch, and open a pull request for it</source>
        <translation>推送分支，并为它创建拉取请求</translation>
    </message>
    <message>
        <source>Push without hooks</source>
        <translation>跳过钩子并推送</translation>
    </message>
    <message>
        <source>Pushed {branch} to {remote}.</source>
        <translation>已把 {branch} 推送到 {remote}。</translation>
    </message>
    <message>
        <source>Pushing…</source>
        <translation>正在推送…</translation>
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
        <source>Read</source>
        <translation>读取</translation>
    </message>
    <message>
        <source>Read an env file</source>
        <translation>读取 env 文件</translation>
    </message>
    <message>
        <source>Read the env file {subject}</source>
        <translation>读取 env 文件 {subject}</translation>
    </message>
    <message>
        <source>Read the inbox</source>
        <translation>读取收件箱</translation>
    </message>
    <message>
        <source>Read the repository</source>
        <translation>读取仓库</translation>
    </message>
    <message>
        <source>Read {path}</source>
        <translation>读取 {path}</translation>
    </message>
    <message>
        <source>Reading the changes…</source>
        <translation>正在读取更改…</translation>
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
        <source>Redo task</source>
        <translation>重做任务</translation>
    </message>
    <message>
        <source>Redo {title}</source>
        <translation>重做 {title}</translation>
    </message>
    <message>
        <source>Redone</source>
        <translation>已重做</translation>
    </message>
    <message>
        <source>Redone in the files, but not committed</source>
        <translation>已在文件中重做，但尚未提交</translation>
    </message>
    <message>
        <source>Refuse them all</source>
        <translation>全部拒绝</translation>
    </message>
    <message>
        <source>Refused</source>
        <translation>不允许</translation>
    </message>
    <message>
        <source>Reject</source>
        <translation>驳回</translation>
    </message>
    <message>
        <source>Rejected plan</source>
        <translation>已驳回的计划</translation>
    </message>
    <message>
        <source>Remove a rule under Permissions, or in the project&apos;s own settings.</source>
        <translation>请在“权限”下或项目自己的设置中移除规条。</translation>
    </message>
    <message>
        <source>Remove header</source>
        <translation>移除请求头</translation>
    </message>
    <message>
        <source>Removed line {number}: {text}</source>
        <translation>删除的第 {number} 行：{text}</translation>
    </message>
    <message>
        <source>Rename</source>
        <translation>重命名</translation>
    </message>
    <message>
        <source>Rename the session</source>
        <translation>重命名会话</translation>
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
        <source>Repair</source>
        <translation>修复</translation>
    </message>
    <message>
        <source>Report</source>
        <translation>报告</translation>
    </message>
    <message>
        <source>Report a fault</source>
        <translation>报告缺陷</translation>
    </message>
    <message>
        <source>Report copied</source>
        <translation>已复制报告</translation>
    </message>
    <message>
        <source>Request changes</source>
        <translation>要求修改</translation>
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
        <source>Result of the second opinion</source>
        <translation>第二意见的结果</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Resume download</source>
        <translation>继续下载</translation>
    </message>
    <message>
        <source>Resume makes a new one, with the work that was last saved. Any later step is done again.</source>
        <translation>点击“继续”会用最后保存的工作创建新的工作副本。在那之后的步骤都会重做。</translation>
    </message>
    <message>
        <source>Retry</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Revert file</source>
        <translation>还原文件</translation>
    </message>
    <message>
        <source>Revert hunk</source>
        <translation>还原片段</translation>
    </message>
    <message>
        <source>Reverted by {commit}</source>
        <translation>已由 {commit} 还原</translation>
    </message>
    <message>
        <source>Review</source>
        <translation>审阅</translation>
    </message>
    <message>
        <source>Review a teammate&apos;s plan</source>
        <translation>审阅队友的计划</translation>
    </message>
    <message>
        <source>Revise</source>
        <translation>修订</translation>
    </message>
    <message>
        <source>Revise {title}</source>
        <translation>修订 {title}</translation>
    </message>
    <message>
        <source>Revised plan</source>
        <translation>修订后的计划</translation>
    </message>
    <message>
        <source>Revision</source>
        <translation>版本</translation>
    </message>
    <message>
        <source>Revision {number} of {count}</source>
        <translation>第 {number} 版，共 {count} 版</translation>
    </message>
    <message>
        <source>Rewind</source>
        <translation>回退</translation>
    </message>
    <message>
        <source>Rewind to before this message</source>
        <translation>回退到这条消息之前</translation>
    </message>
    <message>
        <source>Rewind to before “{message}”?</source>
        <translation>要回退到“{message}”之前吗？</translation>
    </message>
    <message>
        <source>Reword the request, or use another model.</source>
        <translation>请换个说法，或改用其他模型。</translation>
    </message>
    <message>
        <source>Rewound to an earlier point.</source>
        <translation>已回退到较早的位置。</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>执行</translation>
    </message>
    <message>
        <source>Run</source>
        <comment>the noun</comment>
        <translation>执行情况</translation>
    </message>
    <message>
        <source>Run a command</source>
        <translation>执行命令</translation>
    </message>
    <message>
        <source>Run a command in the background</source>
        <translation>在后台执行命令</translation>
    </message>
    <message>
        <source>Run a saved plan</source>
        <translation>执行已保存的计划</translation>
    </message>
    <message>
        <source>Run in a worktree</source>
        <translation>在工作树中执行</translation>
    </message>
    <message>
        <source>Run outside the sandbox</source>
        <translation>在沙箱之外执行</translation>
    </message>
    <message>
        <source>Run the git hooks</source>
        <translation>执行 git 钩子</translation>
    </message>
    <message>
        <source>Run this check on the old code</source>
        <translation>在旧代码上执行这项检查</translation>
    </message>
    <message>
        <source>Run this check outside the sandbox, with all of your rights.</source>
        <translation>在沙箱之外，以你的全部权限执行这项检查。</translation>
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
        <source>Run {command} outside the sandbox</source>
        <translation>在沙箱之外执行 {command}</translation>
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
        <source>Same model</source>
        <translation>相同模型</translation>
    </message>
    <message>
        <source>Sandbox: {name}</source>
        <translation>沙箱：{name}</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Save changes</source>
        <translation>保存更改</translation>
    </message>
    <message>
        <source>Save comment</source>
        <translation>保存评论</translation>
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
        <source>Search the web</source>
        <translation>搜索网页</translation>
    </message>
    <message>
        <source>Second opinion</source>
        <translation>第二意见</translation>
    </message>
    <message>
        <source>Second opinion from {model}: {found}</source>
        <translation>来自 {model} 的第二意见：{found}</translation>
    </message>
    <message>
        <source>Second opinion: {found}</source>
        <translation>第二意见：{found}</translation>
    </message>
    <message>
        <source>Secret</source>
        <translation>机密</translation>
    </message>
    <message>
        <source>Secret values go to the system keyring, and the others to the settings file.</source>
        <translation>机密的值会存入系统密钥环，其他的存入设置文件。</translation>
    </message>
    <message>
        <source>See a variable</source>
        <translation>查看变量</translation>
    </message>
    <message>
        <source>See the variable {subject}</source>
        <translation>查看变量 {subject}</translation>
    </message>
    <message>
        <source>Select all</source>
        <translation>全选</translation>
    </message>
    <message>
        <source>Select lines and press Enter to comment on them.</source>
        <translation>选中几行后按 Enter 即可加上评论。</translation>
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
        <source>Send feedback</source>
        <translation>发送反馈</translation>
    </message>
    <message numerus="yes">
        <source>Send {n:,} comment</source>
        <comment>Send {n:,} comments</comment>
        <translation>
            <numerusform>发送 {n:,} 条评论</numerusform>
        </translation>
    </message>
    <message>
        <source>Sent to be fixed</source>
        <translation>已送出修正</translation>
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
        <source>Serving at {link}</source>
        <translation>正在 {link} 提供服务</translation>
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
        <source>Set it aside</source>
        <translation>先搁置</translation>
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
        <source>Shift+Tab approves with this feedback</source>
        <translation>按 Shift+Tab 批准并附上这些反馈</translation>
    </message>
    <message>
        <source>Show c&amp;hanges</source>
        <translation>显示更改(&amp;H)</translation>
    </message>
    <message>
        <source>Show changes</source>
        <translation>显示更改</translation>
    </message>
    <message>
        <source>Show more</source>
        <translation>显示更多</translation>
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
        <source>Show the current one</source>
        <translation>显示当前的版本</translation>
    </message>
    <message>
        <source>Show the run</source>
        <translation>显示执行情况</translation>
    </message>
    <message>
        <source>Show what has changed</source>
        <translation>显示更改了什么</translation>
    </message>
    <message>
        <source>Side by side</source>
        <translation>并排视图</translation>
    </message>
    <message>
        <source>Sign in</source>
        <translation>登录</translation>
    </message>
    <message>
        <source>Sign in with OpenRouter</source>
        <translation>使用 OpenRouter 登录</translation>
    </message>
    <message>
        <source>Sign off each commit</source>
        <translation>为每个提交添加 Signed-off-by</translation>
    </message>
    <message>
        <source>Sign out</source>
        <translation>退出登录</translation>
    </message>
    <message>
        <source>Sign-in status</source>
        <translation>登录状态</translation>
    </message>
    <message>
        <source>Signed in</source>
        <translation>已登录</translation>
    </message>
    <message>
        <source>Signed in as {name}</source>
        <translation>已登录为 {name}</translation>
    </message>
    <message>
        <source>Skip</source>
        <translation>跳过</translation>
    </message>
    <message>
        <source>Skipped</source>
        <translation>已跳过</translation>
    </message>
    <message>
        <source>Skipping waives that earlier check, and finishes this step.</source>
        <translation>跳过会豁免那项较早的检查，并完成这个步骤。</translation>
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
        <source>Start an agent</source>
        <translation>启动智能体</translation>
    </message>
    <message>
        <source>Start branch</source>
        <translation>创建分支</translation>
    </message>
    <message>
        <source>Start the server, or check the address in {place}.</source>
        <translation>请启动服务器，或检查 {place} 中的地址。</translation>
    </message>
    <message>
        <source>Start with a plan, and nothing in the project changes until you approve it.</source>
        <translation>先从计划开始。在你批准之前，项目不会有任何更改。</translation>
    </message>
    <message>
        <source>Start with fresh context</source>
        <translation>以全新的上下文开始</translation>
    </message>
    <message>
        <source>Start {title}, or check the address in {place}.</source>
        <translation>请启动 {title}，或检查 {place} 中的地址。</translation>
    </message>
    <message>
        <source>Started plan</source>
        <translation>已开始的计划</translation>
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
        <source>Starting {agent}…</source>
        <translation>正在启动 {agent}…</translation>
    </message>
    <message>
        <source>State of the branch</source>
        <translation>分支的状态</translation>
    </message>
    <message>
        <source>Stays as it is, since later changes overlap this work</source>
        <translation>保持原样，因为后来的更改与这些工作有重叠</translation>
    </message>
    <message>
        <source>Step {number}</source>
        <translation>步骤 {number}</translation>
    </message>
    <message>
        <source>Step {number} is blocked</source>
        <translation>步骤 {number} 受阻</translation>
    </message>
    <message>
        <source>Step {number} keeps failing</source>
        <translation>步骤 {number} 反复失败</translation>
    </message>
    <message>
        <source>Step {number}: {fault}</source>
        <translation>步骤 {number}：{fault}</translation>
    </message>
    <message>
        <source>Step {number}: {text}</source>
        <translation>步骤 {number}：{text}</translation>
    </message>
    <message>
        <source>Still fails</source>
        <translation>仍然失败</translation>
    </message>
    <message>
        <source>Still passes</source>
        <translation>仍然通过</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Stop (Esc)</source>
        <translation>停止（Esc）</translation>
    </message>
    <message>
        <source>Stop challenge</source>
        <translation>停止挑战</translation>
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
        <source>Stop trying the checks</source>
        <translation>停止试运行检查</translation>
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
        <source>Summarising the conversation to make room…</source>
        <translation>正在总结对话以腾出空间…</translation>
    </message>
    <message>
        <source>Summary of the changes</source>
        <translation>更改摘要</translation>
    </message>
    <message>
        <source>Summary of the run</source>
        <translation>执行摘要</translation>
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
        <source>Take back</source>
        <translation>收回</translation>
    </message>
    <message>
        <source>Take back {rule}</source>
        <translation>收回 {rule}</translation>
    </message>
    <message>
        <source>Tasks</source>
        <translation>任务</translation>
    </message>
    <message>
        <source>Tasks of the plan</source>
        <translation>计划的任务</translation>
    </message>
    <message>
        <source>Tasks of the run</source>
        <translation>这次执行的任务</translation>
    </message>
    <message>
        <source>Teammate agent</source>
        <translation>队友智能体</translation>
    </message>
    <message>
        <source>Tell the agent about these lines</source>
        <translation>告诉智能体你对这几行的意见</translation>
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
        <source>That is not an answer to what was asked.</source>
        <translation>这不是对该问题的回答。</translation>
    </message>
    <message>
        <source>That is not the account that you signed in with before. Choose Use another account.</source>
        <translation>这不是你之前登录的账号。请选择“使用其他账号”。</translation>
    </message>
    <message>
        <source>That task&apos;s commit is not on this branch. Switch to the branch that has it.</source>
        <translation>该任务的提交不在这个分支上。请切换到包含该提交的分支。</translation>
    </message>
    <message>
        <source>The Chinese translations were made by a language model.</source>
        <translation>中文翻译由语言模型生成。</translation>
    </message>
    <message>
        <source>The MCP server at {host} was removed. {remark}</source>
        <translation>位于 {host} 的 MCP 服务器已移除。{remark}</translation>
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
        <source>The account has no quota for this model. Add billing, or choose another in {place}.</source>
        <translation>该账号没有这个模型的配额。请添加付款方式，或在 {place} 中选择其他模型。</translation>
    </message>
    <message>
        <source>The account that you signed in with may not have access.</source>
        <translation>你登录的账号可能没有访问权限。</translation>
    </message>
    <message>
        <source>The address must hold no password and no “?” or “#” part. A key is given separately.</source>
        <translation>地址不能包含密码，也不能有“?”或“#”的部分。密钥请另外填写。</translation>
    </message>
    <message>
        <source>The address must start with http:// or https://, as in http://localhost:8080/v1.</source>
        <translation>地址必须以 http:// 或 https:// 开头，例如 http://localhost:8080/v1。</translation>
    </message>
    <message>
        <source>The agent has that message already.</source>
        <translation>智能体已经收到那条消息了。</translation>
    </message>
    <message>
        <source>The agent is working or waits for you. Stop it, or answer, first.</source>
        <translation>智能体正在工作或等你回应。请先停止或回答。</translation>
    </message>
    <message>
        <source>The agent is working. Stop it first.</source>
        <translation>智能体正在工作。请先停止。</translation>
    </message>
    <message>
        <source>The agent is working. Stop it, or wait, before you carry out a plan.</source>
        <translation>智能体正在工作。请先停止或等它结束，再执行计划。</translation>
    </message>
    <message>
        <source>The agent keeps making the same calls, with the same results</source>
        <translation>智能体不断发出相同的调用，得到相同的结果</translation>
    </message>
    <message>
        <source>The agent may not read {path} unasked.</source>
        <translation>智能体未经询问不得读取 {path}。</translation>
    </message>
    <message>
        <source>The agent wrote these in its own checkout, and no commit can hold them.</source>
        <translation>智能体在专属的工作副本中写入了这些文件，但它们无法纳入任何提交。</translation>
    </message>
    <message>
        <source>The app cannot run some of this plan&apos;s checks, so they prove nothing.
{faults}</source>
        <translation>这个计划有些检查无法执行，因此它们无法证明任何事。
{faults}</translation>
    </message>
    <message>
        <source>The app closed during this turn</source>
        <translation>应用在本轮进行期间关闭了</translation>
    </message>
    <message>
        <source>The app met an unexpected error ({kind}: {error}). The details are in {log}.</source>
        <translation>应用发生意外的错误（{kind}：{error}）。详细信息在 {log}。</translation>
    </message>
    <message>
        <source>The app sets the header {name} itself. Remove it from the model settings.</source>
        <translation>请求头 {name} 由本应用自行设置。请从模型设置中移除它。</translation>
    </message>
    <message>
        <source>The branch is locked. If no other git program is running, delete {lock}.</source>
        <translation>分支已锁定。如果没有其他 git 程序正在执行，请删除 {lock}。</translation>
    </message>
    <message>
        <source>The branch kept moving while the commit was made.</source>
        <translation>创建提交期间，分支不断变动。</translation>
    </message>
    <message>
        <source>The branch moved while the commit was made, so nothing was committed. Commit again.</source>
        <translation>创建提交时分支移动了，所以没有提交任何内容。请再提交一次。</translation>
    </message>
    <message>
        <source>The branch {branch} is gone. Create it again.</source>
        <translation>分支 {branch} 已不存在。请重新创建。</translation>
    </message>
    <message>
        <source>The browser cannot come back to port {port}. Close what uses it, and sign in again.</source>
        <translation>浏览器无法回到端口 {port}。请关闭占用它的程序，然后重新登录。</translation>
    </message>
    <message>
        <source>The browser did not come back in time. Sign in again.</source>
        <translation>浏览器没有及时返回。请重新登录。</translation>
    </message>
    <message>
        <source>The browser&apos;s answer was not for this sign-in, so it was not used. Sign in again.</source>
        <translation>浏览器的回复不属于这次登录，所以没有采用。请重新登录。</translation>
    </message>
    <message>
        <source>The certificate of {server} is not trusted: {reason}.
Add its authority to the system&apos;s certificates, or name it in SSL_CERT_FILE.</source>
        <translation>{server} 的证书不受信任：{reason}。
请将签发机构加入系统证书，或在 SSL_CERT_FILE 中指定。</translation>
    </message>
    <message>
        <source>The challenge confirmed no new fault.</source>
        <translation>挑战没有确认新的缺陷。</translation>
    </message>
    <message numerus="yes">
        <source>The challenge confirmed {n} fault.</source>
        <comment>The challenge confirmed {n} faults.</comment>
        <translation>
            <numerusform>挑战确认了 {n} 个缺陷。</numerusform>
        </translation>
    </message>
    <message>
        <source>The challenge did not finish. {error}</source>
        <translation>挑战没有完成。{error}</translation>
    </message>
    <message>
        <source>The challenger ran no command.</source>
        <translation>挑战者没有执行任何命令。</translation>
    </message>
    <message>
        <source>The changes after the last task fail the plan&apos;s checks</source>
        <translation>最后一项任务之后的更改未通过计划的检查</translation>
    </message>
    <message>
        <source>The check does not pass on a throwaway copy of your folder.</source>
        <translation>这项检查在你文件夹的用完即丢副本上没有通过。</translation>
    </message>
    <message>
        <source>The check ran in the sandbox.</source>
        <translation>这项检查是在沙箱中执行的。</translation>
    </message>
    <message>
        <source>The check runs outside the sandbox, where programs would see the new code.</source>
        <translation>这项检查在沙箱之外执行，那里的程序会看到新的代码。</translation>
    </message>
    <message>
        <source>The checks have what they asked for</source>
        <translation>检查已得到它们要求的内容</translation>
    </message>
    <message numerus="yes">
        <source>The checks may need {n} thing from outside the sandbox</source>
        <comment>The checks may need {n} things from outside the sandbox</comment>
        <translation>
            <numerusform>检查可能需要沙箱之外的 {n} 项内容</numerusform>
        </translation>
    </message>
    <message>
        <source>The client secret would go to {issuer}. If that is right, add it as &quot;issuer&quot; under &quot;oauth&quot;.</source>
        <translation>客户端密钥将会发给 {issuer}。如果没错，请在 &quot;oauth&quot; 下把它添加为 &quot;issuer&quot;。</translation>
    </message>
    <message>
        <source>The command holds a NUL character, which no program can be given.</source>
        <translation>命令含有 NUL 字符，无法传给任何程序。</translation>
    </message>
    <message>
        <source>The command is too long. Put it in a file and run that.</source>
        <translation>命令太长。请存成文件后再执行。</translation>
    </message>
    <message>
        <source>The command was not run, since it needs a sandbox. {problem}</source>
        <translation>命令需要沙箱，因此没有执行。{problem}</translation>
    </message>
    <message>
        <source>The commands that approval lets run</source>
        <translation>批准后允许执行的命令</translation>
    </message>
    <message>
        <source>The commit would add the value of a granted secret. Read it from the environment instead.</source>
        <translation>这次提交会加入已授权机密的值。请改从环境中读取它。</translation>
    </message>
    <message>
        <source>The connection to the server failed: {reason}</source>
        <translation>连接到服务器失败：{reason}</translation>
    </message>
    <message>
        <source>The context window must be {least:,} tokens or more, such as 32768 or 128k, or empty.</source>
        <translation>上下文长度至少须为 {least:,} 个 token，例如 32768 或 128k，也可以留空。</translation>
    </message>
    <message>
        <source>The damaged journal is kept as {path}. All that could be read is back.</source>
        <translation>损坏的日志已保留为 {path}。所有可读取的内容都已恢复。</translation>
    </message>
    <message>
        <source>The download from {hub} failed: {reason}.
Check the network and the proxy, then try again. What has arrived is kept.</source>
        <translation>从 {hub} 下载失败：{reason}。
请检查网络和代理服务器后再试。已下载的部分会保留。</translation>
    </message>
    <message>
        <source>The download needs {needed:.1f} GB in {folder}, and {free:.1f} GB are free.
Free some space, or choose a smaller model.</source>
        <translation>下载需要 {folder} 中有 {needed:.1f} GB 的空间，当前只剩 {free:.1f} GB。
请释放一些空间，或选择较小的模型。</translation>
    </message>
    <message>
        <source>The engine that runs {name} has stopped, most likely for lack of memory.
Close other programs and try again, or choose a smaller model or context window in the model settings.</source>
        <translation>执行 {name} 的引擎已停止，很可能是因为内存不足。
请关闭其他程序后再试，或在模型设置中选择较小的模型或较短的上下文长度。</translation>
    </message>
    <message>
        <source>The engine that runs {name} has stopped, with status {status}.
Try again, which starts it anew. If it keeps stopping, choose another model in the model settings.</source>
        <translation>执行 {name} 的引擎已停止，退出码为 {status}。
再试一次会重启引擎。如果反复停止，请在模型设置中选择其他模型。</translation>
    </message>
    <message>
        <source>The entry needs a &quot;command&quot; or a &quot;url&quot;.</source>
        <translation>这一项需要 &quot;command&quot; 或 &quot;url&quot;。</translation>
    </message>
    <message>
        <source>The file changed after it was shown, so nothing was approved. This is its new text.</source>
        <translation>文件在显示之后有更改，因此没有批准任何内容。这是它的新内容。</translation>
    </message>
    <message>
        <source>The files are changed, but that is not committed. {problem}</source>
        <translation>文件已更改，但尚未提交。{problem}</translation>
    </message>
    <message>
        <source>The folder {cwd} does not exist.</source>
        <translation>文件夹 {cwd} 不存在。</translation>
    </message>
    <message>
        <source>The folder {project} does not exist.</source>
        <translation>文件夹 {project} 不存在。</translation>
    </message>
    <message>
        <source>The front matter of {path} is not valid YAML.</source>
        <translation>{path} 的前置元数据不是有效的 YAML。</translation>
    </message>
    <message>
        <source>The grant could not be saved: {error}</source>
        <translation>无法保存授权：{error}</translation>
    </message>
    <message>
        <source>The grant could not be taken back: {error}</source>
        <translation>无法收回授权：{error}</translation>
    </message>
    <message>
        <source>The grant {rule} is not used. {why}</source>
        <translation>没有使用授权 {rule}。{why}</translation>
    </message>
    <message>
        <source>The header {name} has no value.
Enter it in the model settings.</source>
        <translation>请求头 {name} 没有值。
请在模型设置中输入。</translation>
    </message>
    <message>
        <source>The header {name} holds a character that HTTP does not allow.</source>
        <translation>请求头 {name} 含有 HTTP 不允许的字符。</translation>
    </message>
    <message>
        <source>The header {name} holds a line break or a character that cannot be sent.</source>
        <translation>请求头 {name} 含有换行或无法发送的字符。</translation>
    </message>
    <message>
        <source>The header {name} is there twice. Remove one.</source>
        <translation>请求头 {name} 出现了两次。请移除一个。</translation>
    </message>
    <message>
        <source>The hooks change files each time that they run.</source>
        <translation>钩子每次执行都会更改文件。</translation>
    </message>
    <message>
        <source>The image</source>
        <translation>图片</translation>
    </message>
    <message>
        <source>The image {path} cannot be read: {reason}.
Attach it again.</source>
        <translation>无法读取图片 {path}：{reason}。
请重新附加。</translation>
    </message>
    <message>
        <source>The key holds a line break or a character that no key has. Copy it again.</source>
        <translation>密钥含有换行或不该出现的字符。请重新复制。</translation>
    </message>
    <message>
        <source>The key is gone from this computer. It stays valid until you delete it at {page}.</source>
        <translation>密钥已从这台电脑移除。在你到 {page} 删除它之前，它仍然有效。</translation>
    </message>
    <message>
        <source>The key is sent to no other address. Put the server&apos;s real one in {place}.</source>
        <translation>密钥不会发送到其他地址。请在 {place} 中填入服务器的实际地址。</translation>
    </message>
    <message>
        <source>The last turn failed.</source>
        <translation>上一轮次失败。</translation>
    </message>
    <message>
        <source>The last turn has left no change.</source>
        <translation>上一轮没有留下更改。</translation>
    </message>
    <message>
        <source>The last turn was cut short when the session closed.</source>
        <translation>上一轮次因会话关闭而中断。</translation>
    </message>
    <message>
        <source>The model is now the one in Settings</source>
        <translation>已改用设置中的模型</translation>
    </message>
    <message>
        <source>The model is now {name}</source>
        <translation>已改用模型 {name}</translation>
    </message>
    <message>
        <source>The model is now {name}, with {effort} effort</source>
        <translation>已改用模型 {name}，推理强度：{effort}</translation>
    </message>
    <message>
        <source>The model keeps sending empty replies.
Try again, or use another model.</source>
        <translation>模型不断返回空白的回复。
请重试，或改用其他模型。</translation>
    </message>
    <message>
        <source>The model keeps writing its tool calls as text, so none of them ran.
Check that its server has tool calling switched on, or use another model.</source>
        <translation>模型不断把工具调用写成文字，所以一个也没有执行。
请确认它的服务器已开启工具调用，或改用其他模型。</translation>
    </message>
    <message>
        <source>The model now has a summary of the messages above</source>
        <translation>模型现在看到的是以上消息的摘要</translation>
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
        <source>The model wrote a tool call that its provider could not read.</source>
        <translation>模型写出了提供商无法读取的工具调用。</translation>
    </message>
    <message>
        <source>The model wrote no summary, so the conversation is kept as it was.
Try again, or use another model.</source>
        <translation>模型没有写出摘要，所以对话保持原样。
请重试，或改用其他模型。</translation>
    </message>
    <message>
        <source>The model&apos;s default</source>
        <translation>模型默认值</translation>
    </message>
    <message>
        <source>The model&apos;s replies keep reaching its output limit.
Ask for less at a time, or use another model.</source>
        <translation>模型的回复不断达到输出上限。
请每次少要求一些，或改用其他模型。</translation>
    </message>
    <message>
        <source>The model&apos;s reply was empty.</source>
        <translation>模型的回复是空的。</translation>
    </message>
    <message>
        <source>The most able, and quick for its size.</source>
        <translation>能力最强，以它的大小来说也很快。</translation>
    </message>
    <message>
        <source>The old code could not be put in place: {reason}</source>
        <translation>无法放回旧代码：{reason}</translation>
    </message>
    <message>
        <source>The plan had no steps, so nothing was checked or committed.</source>
        <translation>计划没有步骤，所以没有检查或提交任何内容。</translation>
    </message>
    <message>
        <source>The plan has changed since it was approved or started.</source>
        <translation>计划在批准或开始之后有更改。</translation>
    </message>
    <message>
        <source>The plan has more than the limit of {limit:,} steps. Split it.</source>
        <translation>计划的步骤超过上限 {limit:,} 个。请拆分。</translation>
    </message>
    <message>
        <source>The plan has no step {number}.</source>
        <translation>计划中没有步骤 {number}。</translation>
    </message>
    <message>
        <source>The plan has reached its spending cap</source>
        <translation>计划已达到花费上限</translation>
    </message>
    <message>
        <source>The plan is larger than the limit of {limit:g} MB. Split it.</source>
        <translation>计划超过大小上限 {limit:g} MB。请拆分。</translation>
    </message>
    <message>
        <source>The plan is open in your editor. Finish there first.</source>
        <translation>计划已在你的编辑器中打开。请先在那里完成编辑。</translation>
    </message>
    <message>
        <source>The plan is open in your editor. Save and close it to go on.</source>
        <translation>计划已在你的编辑器中打开。保存并关闭后即可继续。</translation>
    </message>
    <message>
        <source>The plan names {files}. The run starts from your last commit, so it will not see those changes.</source>
        <translation>计划提到了 {files}。这次执行会从你最后一次提交开始，因此看不到那些更改。</translation>
    </message>
    <message>
        <source>The plan no longer has that task.</source>
        <translation>计划中已经没有该任务。</translation>
    </message>
    <message>
        <source>The plan&apos;s lists are nested beyond the limit of {limit} levels.</source>
        <translation>计划的列表嵌套层数超过上限 {limit} 层。</translation>
    </message>
    <message>
        <source>The project cannot be copied. {reason}.</source>
        <translation>无法复制项目。{reason}。</translation>
    </message>
    <message>
        <source>The project folder {project} is gone. Put it back, or point to where it is now.</source>
        <translation>项目文件夹 {project} 已不存在。请将它放回原处，或指定它现在的位置。</translation>
    </message>
    <message>
        <source>The project&apos;s settings</source>
        <translation>项目的设置</translation>
    </message>
    <message>
        <source>The provider could not finish the reply.</source>
        <translation>提供商无法完成回复。</translation>
    </message>
    <message>
        <source>The provider refuses {tool} of the MCP server {server}. Disable that server in the settings.</source>
        <translation>提供商拒绝 MCP 服务器 {server} 的 {tool}。请在设置中停用该服务器。</translation>
    </message>
    <message>
        <source>The provider stopped this reply.</source>
        <translation>提供商中止了这条回复。</translation>
    </message>
    <message>
        <source>The pull request for {branch} is open: {url}</source>
        <translation>{branch} 的拉取请求已创建：{url}</translation>
    </message>
    <message>
        <source>The pull request&apos;s text is on the clipboard. Paste it into the page.</source>
        <translation>拉取请求的文字已在剪贴板中。请把它粘贴到页面上。</translation>
    </message>
    <message>
        <source>The reply broke off before its end.</source>
        <translation>回复在结束前中断了。</translation>
    </message>
    <message>
        <source>The rest is too long to show ({count:,} more lines).</source>
        <translation>其余部分太长，无法显示（还有 {count:,} 行）。</translation>
    </message>
    <message>
        <source>The run</source>
        <translation>这次执行</translation>
    </message>
    <message>
        <source>The run changed no file.</source>
        <translation>这次执行没有更改任何文件。</translation>
    </message>
    <message>
        <source>The run commits its own work as each task is finished. Resume it.</source>
        <translation>这次执行会在每项任务完成时自行提交成果。请继续执行。</translation>
    </message>
    <message>
        <source>The run has changed nothing here.</source>
        <translation>这次执行在这里没有任何更改。</translation>
    </message>
    <message>
        <source>The run has no checkout to work in</source>
        <translation>这次执行没有可用的工作副本</translation>
    </message>
    <message>
        <source>The run has no such fault to fix.</source>
        <translation>这次执行没有这个要修正的缺陷。</translation>
    </message>
    <message>
        <source>The run is being challenged already.</source>
        <translation>这次执行已经在接受挑战。</translation>
    </message>
    <message>
        <source>The run leaves out your uncommitted changes in {files}.</source>
        <translation>这次执行不会纳入你在 {files} 中未提交的更改。</translation>
    </message>
    <message>
        <source>The run works in your folder, and nothing shows who made these changes. The rest stay as they are.</source>
        <translation>这次执行在你的文件夹中进行，无法判断这些更改是谁做的。其余的会保持原样。</translation>
    </message>
    <message>
        <source>The run&apos;s checkout in {folder} has been deleted or damaged.</source>
        <translation>这次执行位于 {folder} 的工作副本已被删除或损坏。</translation>
    </message>
    <message>
        <source>The run&apos;s checkout needs the sandbox. {problem}</source>
        <translation>这次执行的工作副本需要沙箱。{problem}</translation>
    </message>
    <message>
        <source>The run&apos;s work cannot be brought into your folder, and stays in its checkout.</source>
        <translation>这次执行的成果无法带入你的文件夹，会留在它的工作副本中。</translation>
    </message>
    <message>
        <source>The run&apos;s work is on {wanted}, and {current} does not have it. Switch to that branch, or merge it.</source>
        <translation>这次执行的成果在 {wanted} 上，而 {current} 没有。请切换到该分支，或合并它。</translation>
    </message>
    <message>
        <source>The sandbox cannot share {path}.</source>
        <translation>沙箱无法共享 {path}。</translation>
    </message>
    <message>
        <source>The sandbox could not be prepared: {error}</source>
        <translation>无法准备沙箱：{error}</translation>
    </message>
    <message>
        <source>The sandbox did not start: {reason}</source>
        <translation>沙箱没有启动：{reason}</translation>
    </message>
    <message>
        <source>The sandbox may be the cause. Tick what commands should be allowed to do:</source>
        <translation>原因可能出在沙箱。请勾选要允许命令做的事：</translation>
    </message>
    <message>
        <source>The second opinion failed. {error}</source>
        <translation>第二意见失败了。{error}</translation>
    </message>
    <message>
        <source>The second opinion found no faults.</source>
        <translation>第二意见没有发现问题。</translation>
    </message>
    <message>
        <source>The server answered with HTTP status {status}.</source>
        <translation>服务器回复了 HTTP 状态 {status}。</translation>
    </message>
    <message>
        <source>The server answered {answer}.</source>
        <translation>服务器的响应是 {answer}。</translation>
    </message>
    <message>
        <source>The server asks you to sign in.</source>
        <translation>服务器要求你登录。</translation>
    </message>
    <message>
        <source>The server closed the connection.</source>
        <translation>服务器关闭了连接。</translation>
    </message>
    <message>
        <source>The server did not answer within {seconds:g} s.</source>
        <translation>服务器没有在 {seconds:g} 秒内响应。</translation>
    </message>
    <message>
        <source>The server does not say whether this tool only reads, and no sandbox holds it while planning.</source>
        <translation>服务器没有说明这个工具是否只读，而规划期间没有沙箱能限制它。</translation>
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
        <source>The server needs more access than you gave it. Sign in again to allow that.</source>
        <translation>服务器需要的访问权限比你给的多。请重新登录以允许。</translation>
    </message>
    <message>
        <source>The server reported an error.</source>
        <translation>服务器报告了错误。</translation>
    </message>
    <message>
        <source>The server runs outside the sandbox, so a command can change its data for real.</source>
        <translation>该服务器在沙箱之外执行，所以命令可以真正改动它的数据。</translation>
    </message>
    <message>
        <source>The server&apos;s list of tools did not end after {limit} pages.</source>
        <translation>服务器的工具列表超过 {limit} 页仍未结束。</translation>
    </message>
    <message>
        <source>The session has changed its folder or worktree since then, so it cannot go back there.</source>
        <translation>会话在那之后已更换文件夹或工作树，因此无法回到那里。</translation>
    </message>
    <message>
        <source>The sign-in failed: {said}. Sign in again.</source>
        <translation>登录失败：{said}。请重新登录。</translation>
    </message>
    <message>
        <source>The sign-in server cannot be used just now: {said}. Sign in again later.</source>
        <translation>登录服务器目前无法使用：{said}。请稍后再登录。</translation>
    </message>
    <message>
        <source>The sign-in was declined in the browser. Sign in again to allow it.</source>
        <translation>登录在浏览器中被拒绝了。请重新登录并允许。</translation>
    </message>
    <message>
        <source>The snapshots of this work are gone: they were pruned as too old, or are damaged.</source>
        <translation>这些工作的快照已不存在：可能因太旧而被清理，或已损坏。</translation>
    </message>
    <message>
        <source>The spending cap must be an amount such as 5 or 2.50, or empty for no cap.</source>
        <translation>费用上限必须是金额，例如 5 或 2.50；留空表示没有上限。</translation>
    </message>
    <message>
        <source>The system&apos;s network settings cannot be used: {error}
Check HTTPS_PROXY, ALL_PROXY and SSL_CERT_FILE.</source>
        <translation>无法使用系统的网络设置：{error}
请检查 HTTPS_PROXY、ALL_PROXY 和 SSL_CERT_FILE。</translation>
    </message>
    <message>
        <source>The throwaway copy could not be prepared. {reason}</source>
        <translation>无法准备用完即丢的副本。{reason}</translation>
    </message>
    <message>
        <source>The ticked files go back. Untick any that you want to keep. You can undo this.</source>
        <translation>勾选的文件会还原。想保持现状的文件请取消勾选。此操作可以撤销。</translation>
    </message>
    <message>
        <source>The todos in the front matter cannot be read ({cause}). Correct its YAML.</source>
        <translation>无法读取前置元数据中的 todos（{cause}）。请修正其 YAML。</translation>
    </message>
    <message>
        <source>The token in the entry&apos;s &quot;headers&quot; may have expired. Renew it, or remove it and sign in.</source>
        <translation>该条目 &quot;headers&quot; 中的令牌可能已过期。请更新它，或移除后登录。</translation>
    </message>
    <message>
        <source>The tools are {tools} and mcp__SERVER__TOOL.</source>
        <translation>可用的工具有 {tools} 和 mcp__SERVER__TOOL。</translation>
    </message>
    <message>
        <source>The turn failed</source>
        <translation>本轮失败</translation>
    </message>
    <message>
        <source>The unfinished work is now in your folder, uncommitted: {files}.</source>
        <translation>未完成的工作现在已在你的文件夹中，尚未提交：{files}。</translation>
    </message>
    <message>
        <source>The unfinished work is set aside as {ref}. `git cherry-pick -n {ref}` brings it back.</source>
        <translation>未完成的工作已搁置为 {ref}。执行 `git cherry-pick -n {ref}` 即可取回。</translation>
    </message>
    <message>
        <source>The variable {name} is not set. Set it, or give a default as ${{{name}:-value}}.</source>
        <translation>变量 {name} 没有设置。请设置它，或以 ${{{name}:-value}} 提供默认值。</translation>
    </message>
    <message>
        <source>The whole plan</source>
        <translation>整个计划</translation>
    </message>
    <message>
        <source>The work is on the branch {branch}, and your folder does not have it yet.</source>
        <translation>这些工作在分支 {branch} 上，你的文件夹中还没有。</translation>
    </message>
    <message>
        <source>There are several remotes: {names}. Choose one with `git config remote.pushDefault NAME`.</source>
        <translation>有多个远程仓库：{names}。请用 `git config remote.pushDefault NAME` 选择一个。</translation>
    </message>
    <message>
        <source>There are too many untracked files at {path} for a snapshot (the limit is {limit:,}).</source>
        <translation>{path} 中未跟踪的文件太多，无法纳入快照（上限为 {limit:,} 个）。</translation>
    </message>
    <message>
        <source>There are two MCP servers named “{name}”. Remove or rename one.</source>
        <translation>有两个名为“{name}”的 MCP 服务器，请移除或重命名其中一个。</translation>
    </message>
    <message>
        <source>There is already a branch {name}. Choose another name.</source>
        <translation>已经有分支 {name}。请选择其他名称。</translation>
    </message>
    <message>
        <source>There is no agent “{name}”.
Add it under “agents” in settings.json, or choose another model.</source>
        <translation>没有名为“{name}”的智能体。
请把它加到 settings.json 的“agents”下，或选择其他模型。</translation>
    </message>
    <message>
        <source>There is no command {word}.</source>
        <translation>没有 {word} 这个命令。</translation>
    </message>
    <message>
        <source>There is no key for {title}.
Enter one in the model settings, or set {variable}.</source>
        <translation>没有 {title} 的密钥。
请在模型设置中输入，或设置 {variable}。</translation>
    </message>
    <message>
        <source>There is no revert to undo.</source>
        <translation>没有可以撤销的还原。</translation>
    </message>
    <message>
        <source>There is no room for a copy of the project in {folder}. Free some space there, or lower plan.copy_limit.</source>
        <translation>{folder} 的空间不足以存放项目的副本。请在那里释放一些空间，或调低 plan.copy_limit。</translation>
    </message>
    <message>
        <source>There is no session {session}.</source>
        <translation>没有 {session} 这个会话。</translation>
    </message>
    <message>
        <source>There is no such file.</source>
        <translation>找不到这个文件。</translation>
    </message>
    <message>
        <source>There is no such setting</source>
        <translation>没有这项设置</translation>
    </message>
    <message>
        <source>There is nothing to commit: to git, or after the hooks, those files are as committed.</source>
        <translation>没有可提交的内容：在 git 看来，或经过钩子之后，那些文件与已提交的相同。</translation>
    </message>
    <message>
        <source>There is nothing to compact yet.</source>
        <translation>还没有可以压缩的内容。</translation>
    </message>
    <message>
        <source>There is nothing to go back to there.</source>
        <translation>那里没有可以回退的内容。</translation>
    </message>
    <message>
        <source>There is nothing to resume.</source>
        <translation>没有可以继续的工作。</translation>
    </message>
    <message>
        <source>These hooks are not supported, and do not run: {hooks}.</source>
        <translation>不支持这些钩子，它们不会执行：{hooks}。</translation>
    </message>
    <message>
        <source>They become one more task, checked as the others were.</source>
        <translation>它们会成为另一项任务，和其他任务一样接受检查。</translation>
    </message>
    <message>
        <source>They can start programs and widen what the agent may do. Trust them only if you understand what they say.</source>
        <translation>这些设置可以启动程序，并扩大智能体的权限。请在了解其内容后再信任。</translation>
    </message>
    <message>
        <source>Thinking…</source>
        <translation>思考中…</translation>
    </message>
    <message>
        <source>This Ollama does not say how much it keeps of a request, and drops the rest without a word.
Update Ollama, or enter its context length as the context window in the model settings.</source>
        <translation>这个 Ollama 不会说明它保留请求的多少内容，其余部分会被悄悄丢弃。
请更新 Ollama，或在模型设置中填入它的上下文长度。</translation>
    </message>
    <message>
        <source>This account&apos;s ChatGPT plan cannot be used in other apps. Use another account, or a key.</source>
        <translation>这个账号的 ChatGPT 套餐无法在其他应用中使用。请改用其他账号或密钥。</translation>
    </message>
    <message>
        <source>This binary file was added.</source>
        <translation>这个二进制文件是新增的。</translation>
    </message>
    <message>
        <source>This binary file was changed.</source>
        <translation>这个二进制文件已更改。</translation>
    </message>
    <message>
        <source>This binary file was deleted.</source>
        <translation>这个二进制文件已删除。</translation>
    </message>
    <message>
        <source>This branch</source>
        <translation>这个分支</translation>
    </message>
    <message>
        <source>This branch has no change of its own.</source>
        <translation>这个分支没有自己的更改。</translation>
    </message>
    <message>
        <source>This command would run outside the sandbox, with all your rights.</source>
        <translation>这个命令会在沙箱之外，以你的全部权限执行。</translation>
    </message>
    <message>
        <source>This computer</source>
        <translation>这台电脑</translation>
    </message>
    <message>
        <source>This deletes the branch {branch}. Its work is kept under refs/discarded/.</source>
        <translation>这会删除分支 {branch}。其中的工作会保留在 refs/discarded/ 之下。</translation>
    </message>
    <message>
        <source>This file was added. Over {limit:g} MB is too large to show.</source>
        <translation>这个文件是新增的。超过 {limit:g} MB，太大而无法显示。</translation>
    </message>
    <message>
        <source>This file was changed. Over {limit:g} MB is too large to show.</source>
        <translation>这个文件已更改。超过 {limit:g} MB，太大而无法显示。</translation>
    </message>
    <message>
        <source>This file was deleted. Over {limit:g} MB is too large to show.</source>
        <translation>这个文件已删除。超过 {limit:g} MB，太大而无法显示。</translation>
    </message>
    <message>
        <source>This is an earlier revision. Changes shows what has changed since.</source>
        <translation>这是较早的版本。“更改”会显示之后的改动。</translation>
    </message>
    <message>
        <source>This is the first contact with {host}.</source>
        <translation>这是第一次连接到 {host}。</translation>
    </message>
    <message>
        <source>This line is markdown&apos;s fence, and no part of the JSON. Remove it</source>
        <translation>这一行是 markdown 的代码块标记，不属于 JSON。请删除它</translation>
    </message>
    <message>
        <source>This mode asks before each MCP call.</source>
        <translation>这个模式在每次 MCP 调用前都会询问。</translation>
    </message>
    <message>
        <source>This mode asks before each command.</source>
        <translation>这个模式在每个命令执行前都会询问。</translation>
    </message>
    <message>
        <source>This model takes no images, so it gets your messages without them</source>
        <translation>这个模型不支持图片，因此它收到的消息不含图片</translation>
    </message>
    <message>
        <source>This model&apos;s chat template leaves out tools, so it could not read or change anything.
{fix}</source>
        <translation>这个模型的对话模板不含工具，因此它无法读取或更改任何东西。
{fix}</translation>
    </message>
    <message>
        <source>This plan has no steps, so the agent works in your folder, and nothing is checked or committed.</source>
        <translation>这份计划没有步骤，所以智能体在你的文件夹中工作，不会检查或提交任何内容。</translation>
    </message>
    <message>
        <source>This processor lacks instructions that the engine needs.
Use Ollama or a hosted model.</source>
        <translation>这个处理器缺少引擎所需的指令集。
请使用 Ollama 或云端模型。</translation>
    </message>
    <message>
        <source>This project has no plans yet. Start one with /plan.</source>
        <translation>这个项目还没有计划。用 /plan 开始一个。</translation>
    </message>
    <message>
        <source>This project&apos;s own settings are left out until you trust them</source>
        <translation>在你信任之前，不会应用此项目自身的设置</translation>
    </message>
    <message>
        <source>This reply was cut off</source>
        <translation>这条回复被截断了</translation>
    </message>
    <message>
        <source>This repository has no remote. Add one with `git remote add origin URL`.</source>
        <translation>这个仓库没有远程仓库。请用 `git remote add origin URL` 添加一个。</translation>
    </message>
    <message>
        <source>This request alone is over the account&apos;s limit, so waiting will not help. Send /compact, raise the limit, or choose another model in {place}.</source>
        <translation>单是这个请求就超过了账号的限额，等待也没有用。请发送 /compact、提高限额，或在 {place} 中选择其他模型。</translation>
    </message>
    <message>
        <source>This run is already over.</source>
        <translation>这次执行已经结束。</translation>
    </message>
    <message>
        <source>This server needs a key in {place}.</source>
        <translation>这个服务器需要密钥，请在 {place} 中填入。</translation>
    </message>
    <message>
        <source>This session</source>
        <translation>这个会话</translation>
    </message>
    <message>
        <source>This session cannot be opened</source>
        <translation>无法打开这个会话</translation>
    </message>
    <message>
        <source>This session has an unfinished run. Finish or end it first, or start another session.</source>
        <translation>这个会话有未完成的执行。请先完成或结束它，或另开会话。</translation>
    </message>
    <message>
        <source>This session has left no change.</source>
        <translation>这个会话没有留下更改。</translation>
    </message>
    <message>
        <source>This session has not carried out a plan.</source>
        <translation>这个会话还没有执行过计划。</translation>
    </message>
    <message>
        <source>This session is not on a branch of its own.</source>
        <translation>此会话不在专属的分支上。</translation>
    </message>
    <message>
        <source>This session is not open.</source>
        <translation>这个会话没有打开。</translation>
    </message>
    <message>
        <source>This session is on its own branch, {branch}. Merge or keep that first.</source>
        <translation>这个会话在自己的分支 {branch} 上。请先合并或保留该分支。</translation>
    </message>
    <message>
        <source>This session is open in another window or terminal. Close it there first.</source>
        <translation>这个会话已在另一个窗口或终端中打开。请先在那里关闭。</translation>
    </message>
    <message>
        <source>This session uses {name} at {server}, which is no longer set up.
Choose another model for the session, or set that server up again in the model settings.</source>
        <translation>这个会话使用 {server} 的 {name}，但该服务器已不在设置中。
请为会话选择其他模型，或在模型设置中重新设置该服务器。</translation>
    </message>
    <message>
        <source>This system cannot show the old code at the project&apos;s path.</source>
        <translation>这个系统无法在项目的路径上呈现旧代码。</translation>
    </message>
    <message>
        <source>This system has no sandbox. On Windows, run the app in WSL 2 to get one.</source>
        <translation>这个系统没有沙箱。在 Windows 上，在 WSL 2 中执行本应用即可使用沙箱。</translation>
    </message>
    <message>
        <source>This task proves nothing: all its checks pass before any work.</source>
        <translation>这个任务无法证明任何事：它的检查在开始工作之前就全部通过。</translation>
    </message>
    <message>
        <source>This work goes on {wanted}, but your folder is now on {current}. Switch back first.</source>
        <translation>这些工作要合入 {wanted}，但你的文件夹当前在 {current} 上。请先切换回去。</translation>
    </message>
    <message>
        <source>Three times in the same way, {reason}:</source>
        <translation>连续三次出现相同情况，{reason}：</translation>
    </message>
    <message>
        <source>Tick a box to grant it to this project and try the checks again. Settings can take it back.</source>
        <translation>勾选方框即可授权给这个项目，并重新试运行检查。你可以在设置中收回。</translation>
    </message>
    <message>
        <source>Timed out</source>
        <translation>超时</translation>
    </message>
    <message>
        <source>To send it as a message, put a word before it.</source>
        <translation>若要当作消息发送，请在前面加一个词。</translation>
    </message>
    <message>
        <source>To use the tools of {names}, sign in under Settings → MCP.</source>
        <translation>若要使用 {names} 的工具，请到“设置 → MCP”登录。</translation>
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
        <source>Too large to copy, so empty when the run starts: {files}.</source>
        <translation>太大而无法复制，因此执行开始时为空：{files}。</translation>
    </message>
    <message>
        <source>Too large to copy, so read-only in the run: {files}.</source>
        <translation>太大而无法复制，因此执行期间为只读：{files}。</translation>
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
        <source>Try again in a while.</source>
        <translation>请稍后再试。</translation>
    </message>
    <message>
        <source>Try the checks</source>
        <translation>试运行检查</translation>
    </message>
    <message>
        <source>Trying again</source>
        <translation>正在重试</translation>
    </message>
    <message>
        <source>Trying again in {clock}, at {when}</source>
        <translation>将在 {clock} 后，于 {when} 重试</translation>
    </message>
    <message>
        <source>Trying again in {seconds} s</source>
        <translation>将在 {seconds} 秒后重试</translation>
    </message>
    <message>
        <source>Trying the fix</source>
        <translation>正在试运行修正</translation>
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
        <source>Uncommitted</source>
        <translation>未提交</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Undo re&amp;wind</source>
        <translation>撤销回退(&amp;W)</translation>
    </message>
    <message>
        <source>Undo revert</source>
        <translation>撤销还原</translation>
    </message>
    <message>
        <source>Undo rewind</source>
        <translation>撤销回退</translation>
    </message>
    <message>
        <source>Undo task</source>
        <translation>撤销任务</translation>
    </message>
    <message>
        <source>Undo the revert in {path}</source>
        <translation>撤销 {path} 中的还原</translation>
    </message>
    <message>
        <source>Undo {title}</source>
        <translation>撤销 {title}</translation>
    </message>
    <message>
        <source>Undo “{title}”?</source>
        <translation>要撤销“{title}”吗？</translation>
    </message>
    <message>
        <source>Undone</source>
        <translation>已撤销</translation>
    </message>
    <message>
        <source>Undone in the files, but not committed</source>
        <translation>已在文件中撤销，但尚未提交</translation>
    </message>
    <message>
        <source>Unified</source>
        <translation>合并视图</translation>
    </message>
    <message>
        <source>Unknown</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>Unless the run works in your folder, a check that uses it counts as unverified.</source>
        <translation>除非在你的文件夹中执行，否条用到它的检查都算未验证。</translation>
    </message>
    <message>
        <source>Unnamed tool</source>
        <translation>未命名的工具</translation>
    </message>
    <message>
        <source>Unsaved changes</source>
        <translation>有未保存的更改</translation>
    </message>
    <message>
        <source>Unverified</source>
        <translation>未验证</translation>
    </message>
    <message>
        <source>Unverified: no test ran</source>
        <translation>未验证：没有执行测试</translation>
    </message>
    <message>
        <source>Unverified: passes on the old code too</source>
        <translation>未验证：在旧代码上也会通过</translation>
    </message>
    <message>
        <source>Up and Down move between cards, code blocks and links. Enter opens or copies. Shift+Enter shows more.</source>
        <translation>上下方向键可在卡片、代码块和链接之间移动。Enter 可打开或复制。Shift+Enter 显示更多。</translation>
    </message>
    <message>
        <source>Usage limit reached. Manage usage at {page}, and then go on.</source>
        <translation>已达用量上限。请到 {page} 管理用量，然后继续。</translation>
    </message>
    <message>
        <source>Use another account</source>
        <translation>使用其他账号</translation>
    </message>
    <message>
        <source>Use this model</source>
        <translation>使用此模型</translation>
    </message>
    <message>
        <source>Use your ChatGPT Plus or Pro plan, with no API key.</source>
        <translation>使用你的 ChatGPT Plus 或 Pro 套餐，不需要 API 密钥。</translation>
    </message>
    <message>
        <source>Use “{typed}”</source>
        <translation>使用“{typed}”</translation>
    </message>
    <message>
        <source>Using ChatGPT plan</source>
        <translation>正在使用 ChatGPT 套餐</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Verified</source>
        <translation>已验证</translation>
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
        <source>Waiting for the agent&apos;s next step</source>
        <translation>等待智能体的下一步</translation>
    </message>
    <message>
        <source>Waiting for you</source>
        <translation>等你回应</translation>
    </message>
    <message>
        <source>Waiting for you in the browser…</source>
        <translation>正在等你于浏览器中操作…</translation>
    </message>
    <message>
        <source>Waiting for “{title}”, which is running in this working tree.</source>
        <translation>正在等待“{title}”，它正在这个工作目录中执行。</translation>
    </message>
    <message>
        <source>Waiting messages</source>
        <translation>等待中的消息</translation>
    </message>
    <message>
        <source>Waiting until the agent goes on</source>
        <translation>等到智能体继续为止</translation>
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
        <source>What should change here?</source>
        <translation>这里需要怎么修改？</translation>
    </message>
    <message>
        <source>What should change?</source>
        <translation>需要修改什么？</translation>
    </message>
    <message>
        <source>What the agent may do without asking.</source>
        <translation>智能体不必询问就能做的事。</translation>
    </message>
    <message>
        <source>What the checks need</source>
        <translation>检查需要的内容</translation>
    </message>
    <message>
        <source>What this project&apos;s commands get from outside the sandbox.</source>
        <translation>这个项目的命令能从沙箱之外取得的内容。</translation>
    </message>
    <message>
        <source>What to grant</source>
        <translation>授权的对象</translation>
    </message>
    <message>
        <source>When the run finishes, a fresh agent looks for faults in its work.</source>
        <translation>执行完成时，由全新的智能体在成果中寻找缺陷。</translation>
    </message>
    <message>
        <source>Where a run works</source>
        <translation>执行的位置</translation>
    </message>
    <message>
        <source>Where commits go</source>
        <translation>提交的去向</translation>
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
        <source>Which files belong in the task&apos;s commit?</source>
        <translation>哪些文件要纳入这项任务的提交？</translation>
    </message>
    <message>
        <source>Which ignored files should come into your folder?</source>
        <translation>哪些被忽略的文件要带回你的文件夹？</translation>
    </message>
    <message>
        <source>Why not? (optional)</source>
        <translation>原因（可选）</translation>
    </message>
    <message>
        <source>Work in my folder</source>
        <translation>在我的文件夹中执行</translation>
    </message>
    <message>
        <source>Working</source>
        <translation>工作中</translation>
    </message>
    <message>
        <source>Working on the branch {branch}</source>
        <translation>正在分支 {branch} 上工作</translation>
    </message>
    <message>
        <source>Working on {branch}, in a checkout of its own</source>
        <translation>正在专属的工作副本中处理 {branch}</translation>
    </message>
    <message>
        <source>Working…</source>
        <translation>工作中…</translation>
    </message>
    <message>
        <source>Write</source>
        <translation>写入</translation>
    </message>
    <message>
        <source>Write a command after the !, as in !git status.</source>
        <translation>请在 ! 后面写上命令，例如 !git status。</translation>
    </message>
    <message>
        <source>Write in a folder</source>
        <translation>写入文件夹</translation>
    </message>
    <message>
        <source>Write in the folder {subject}</source>
        <translation>写入文件夹 {subject}</translation>
    </message>
    <message>
        <source>Written by the agent, but ignored by git and in no commit</source>
        <translation>由智能体写入，但被 git 忽略，未纳入任何提交</translation>
    </message>
    <message>
        <source>You allowed more spending</source>
        <translation>你允许了更多花费</translation>
    </message>
    <message>
        <source>You approved, with feedback</source>
        <translation>你已批准，并附上反馈</translation>
    </message>
    <message>
        <source>You are not signed in to ChatGPT.
Continue with ChatGPT in the model settings.</source>
        <translation>你尚未登录 ChatGPT。
请在模型设置中使用 ChatGPT 继续。</translation>
    </message>
    <message>
        <source>You are signed out, but OpenAI did not confirm it. Disconnect the app in ChatGPT&apos;s settings.</source>
        <translation>你已退出登录，但 OpenAI 没有确认。请在 ChatGPT 的设置中中断与本应用的链接。</translation>
    </message>
    <message>
        <source>You are signed out, but the server did not confirm it. Disconnect the app in your account there.</source>
        <translation>你已退出登录，但服务器没有确认。请在该服务的账号中断开与本应用的连接。</translation>
    </message>
    <message>
        <source>You asked for changes</source>
        <translation>你要求修改</translation>
    </message>
    <message>
        <source>You can close this page. CTOR Desktop shows whether the sign-in worked.</source>
        <translation>你可以关闭这个页面。CTOR Desktop 会显示登录是否成功。</translation>
    </message>
    <message>
        <source>You cannot sign in to this server: {said}. Check the entry&apos;s &quot;url&quot; and &quot;oauth&quot;, or put a key in its &quot;headers&quot;.</source>
        <translation>无法登录这个服务器：{said}。请检查该条目的 &quot;url&quot; 和 &quot;oauth&quot;，或在 &quot;headers&quot; 中放入密钥。</translation>
    </message>
    <message>
        <source>You chose to change the plan</source>
        <translation>你选择了修改计划</translation>
    </message>
    <message>
        <source>You chose to commit without hooks</source>
        <translation>你选择了跳过钩子并提交</translation>
    </message>
    <message>
        <source>You chose to commit your changes first</source>
        <translation>你选择了先提交你的更改</translation>
    </message>
    <message>
        <source>You chose to end the run</source>
        <translation>你选择了结束执行</translation>
    </message>
    <message>
        <source>You chose to have the run work in your folder</source>
        <translation>你选择了在你的文件夹中执行</translation>
    </message>
    <message>
        <source>You chose to keep the run&apos;s own checkout</source>
        <translation>你选择了仍使用专属的工作副本</translation>
    </message>
    <message>
        <source>You chose to land it on the current branch</source>
        <translation>你选择了合入当前分支</translation>
    </message>
    <message>
        <source>You chose to leave your changes out</source>
        <translation>你选择了不纳入你的更改</translation>
    </message>
    <message>
        <source>You chose to let the agent resolve it</source>
        <translation>你选择了交给智能体解决</translation>
    </message>
    <message>
        <source>You chose to run the check outside the sandbox</source>
        <translation>你选择在沙箱外执行检查</translation>
    </message>
    <message>
        <source>You chose to skip the step</source>
        <translation>你选择了跳过这个步骤</translation>
    </message>
    <message>
        <source>You chose to stop</source>
        <translation>你选择了停止</translation>
    </message>
    <message>
        <source>You chose to try again</source>
        <translation>你选择了再试一次</translation>
    </message>
    <message>
        <source>You denied it</source>
        <translation>你已拒绝</translation>
    </message>
    <message>
        <source>You did not let the app use your ChatGPT plan. Continue again, and allow it.</source>
        <translation>你没有让本应用使用你的 ChatGPT 套餐。请再继续一次并允许。</translation>
    </message>
    <message>
        <source>You do not have the packages that the run installed. To install them</source>
        <translation>你没有这次执行所安装的软件包。安装方式</translation>
    </message>
    <message>
        <source>You edited the plan</source>
        <translation>你编辑了计划</translation>
    </message>
    <message>
        <source>You granted what the commands lacked</source>
        <translation>你授权了命令所缺的内容</translation>
    </message>
    <message>
        <source>You have changed it too, and this would replace your version</source>
        <translation>你也更改过这个文件，这会替换你的版本</translation>
    </message>
    <message>
        <source>You have uncommitted changes in files that the plan names</source>
        <translation>计划提到的文件中有你未提交的更改</translation>
    </message>
    <message>
        <source>You marked the step done</source>
        <translation>你将这个步骤标记为完成</translation>
    </message>
    <message>
        <source>You ran</source>
        <translation>你执行了</translation>
    </message>
    <message>
        <source>You rewound the session to here</source>
        <translation>你将会话回退到这里</translation>
    </message>
    <message>
        <source>You took the rewind back</source>
        <translation>你取消了回退</translation>
    </message>
    <message>
        <source>You&apos;re using your ChatGPT plan. Eligible usage in this app counts towards it, and you can manage that in your ChatGPT settings.</source>
        <translation>你正在使用你的 ChatGPT 套餐。本应用中符合条件的用量会计入该套餐，你可以在 ChatGPT 设置中管理。</translation>
    </message>
    <message>
        <source>Your ChatGPT sign-in has expired or was revoked.
Continue with ChatGPT in the model settings.</source>
        <translation>你的 ChatGPT 登录已过期或已撤销。
请在模型设置中使用 ChatGPT 继续。</translation>
    </message>
    <message>
        <source>Your Stop hook has kept the turn going {count} times, so it ends here.</source>
        <translation>你的 Stop 钩子已让这个轮次继续了 {count} 次，所以到此结束。</translation>
    </message>
    <message>
        <source>Your Stop hook has the agent go on: {reason}</source>
        <translation>你的 Stop 钩子让智能体继续：{reason}</translation>
    </message>
    <message>
        <source>Your answer</source>
        <translation>你的回答</translation>
    </message>
    <message>
        <source>Your changes in {files} could not be committed.</source>
        <translation>无法提交你在 {files} 中的更改。</translation>
    </message>
    <message>
        <source>Your edit replaced this change, made to the file meanwhile:
{lost}</source>
        <translation>你的编辑替换了这段期间对文件所做的下列更改：
{lost}</translation>
    </message>
    <message>
        <source>Your editor&apos;s command, {editor}, cannot be read: {error}.</source>
        <translation>无法解析你的编辑器命令 {editor}：{error}。</translation>
    </message>
    <message>
        <source>Your editor, {program}, was not found. Check $VISUAL and $EDITOR.</source>
        <translation>找不到你的编辑器 {program}。请检查 $VISUAL 和 $EDITOR。</translation>
    </message>
    <message>
        <source>Your folder is now on the new branch {branch}.</source>
        <translation>你的文件夹现在位于新分支 {branch}。</translation>
    </message>
    <message>
        <source>Your hook asks first: {reason}</source>
        <translation>你的钩子要求先询问：{reason}</translation>
    </message>
    <message>
        <source>Your hook refused the message, so the model did not get it</source>
        <translation>你的钩子拒绝了这条消息，所以模型没有收到</translation>
    </message>
    <message>
        <source>Your own uncommitted changes in it would be committed too</source>
        <translation>你自己在其中未提交的更改也会一并提交</translation>
    </message>
    <message>
        <source>Your rule {rule} asks first.</source>
        <translation>你的规则 {rule} 要求先询问。</translation>
    </message>
    <message>
        <source>Your sign-in cannot be used: {said}. Sign out, and in again.</source>
        <translation>你的登录无法使用：{said}。请退出后重新登录。</translation>
    </message>
    <message>
        <source>Your sign-in has expired or was revoked. Sign in again.</source>
        <translation>你的登录已过期或被撤销。请重新登录。</translation>
    </message>
    <message>
        <source>Your sign-in is kept, but cannot be renewed just now: {said}.</source>
        <translation>你的登录信息仍然保留，但目前无法续期：{said}。</translation>
    </message>
    <message>
        <source>Your uncommitted changes overlap it in {files}. Commit, stash or undo them, then resume.</source>
        <translation>你未提交的更改与它在 {files} 中有重叠。请先提交、贮藏（stash）或撤销这些更改，然后继续。</translation>
    </message>
    <message>
        <source>Your {event} hook failed, and blocks nothing: {command}</source>
        <translation>你的 {event} 钩子失败了，不会阻挡任何事：{command}</translation>
    </message>
    <message>
        <source>Your {event} hook has ended the turn: {reason}</source>
        <translation>你的 {event} 钩子结束了这个轮次：{reason}</translation>
    </message>
    <message>
        <source>Your {event} hook says: {text}</source>
        <translation>你的 {event} 钩子表示：{text}</translation>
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
        <source>`gh` is not installed, or not signed in to {host}.</source>
        <translation>`gh` 没有安装，或尚未登录 {host}。</translation>
    </message>
    <message>
        <source>`{command}` passed, but counts as unverified. {why}</source>
        <translation>`{command}` 通过了，但算作未验证。{why}</translation>
    </message>
    <message>
        <source>a file</source>
        <translation>某个文件</translation>
    </message>
    <message>
        <source>a hook refused the commit</source>
        <translation>钩子拒绝了提交</translation>
    </message>
    <message>
        <source>a link</source>
        <translation>链接</translation>
    </message>
    <message>
        <source>a todo has no `content`</source>
        <translation>有一个 todo 没有 `content`</translation>
    </message>
    <message>
        <source>against {branch}</source>
        <translation>与 {branch} 比较</translation>
    </message>
    <message>
        <source>an ordinary file</source>
        <translation>普通文件</translation>
    </message>
    <message>
        <source>and</source>
        <translation>和</translation>
    </message>
    <message>
        <source>auto-accept edits</source>
        <translation>自动接受编辑</translation>
    </message>
    <message>
        <source>auto-run in a sandbox</source>
        <translation>在沙箱中自动执行</translation>
    </message>
    <message>
        <source>bubblewrap (copy)</source>
        <translation>bubblewrap（副本）</translation>
    </message>
    <message>
        <source>bubblewrap (overlay)</source>
        <translation>bubblewrap（叠加层）</translation>
    </message>
    <message>
        <source>detached HEAD</source>
        <translation>分离的 HEAD</translation>
    </message>
    <message>
        <source>downloaded</source>
        <translation>已下载</translation>
    </message>
    <message>
        <source>each todo needs a status of its own, not an alias</source>
        <translation>每个 todo 都需要自己的 status，不能使用别名</translation>
    </message>
    <message>
        <source>executable</source>
        <translation>可执行文件</translation>
    </message>
    <message>
        <source>failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>failed before this run too</source>
        <translation>在这次执行之前也失败</translation>
    </message>
    <message>
        <source>gh could not open the pull request: {reason}</source>
        <translation>gh 无法创建拉取请求：{reason}</translation>
    </message>
    <message>
        <source>git check-ignore failed: {reason}</source>
        <translation>git check-ignore 失败：{reason}</translation>
    </message>
    <message>
        <source>git {command} failed: {reason}</source>
        <translation>git {command} 失败：{reason}</translation>
    </message>
    <message>
        <source>it did not finish in time.</source>
        <translation>没有在时限内完成。</translation>
    </message>
    <message>
        <source>it is damaged</source>
        <translation>文件已损坏</translation>
    </message>
    <message>
        <source>it stopped answering</source>
        <translation>对方停止响应</translation>
    </message>
    <message>
        <source>its tests changed after step {number} saw them fail ({files}), and they now pass on the old code</source>
        <translation>它的测试在步骤 {number} 确认失败之后被改动了（{files}），现在在旧代码上也会通过</translation>
    </message>
    <message>
        <source>line {line}: {problem}</source>
        <translation>第 {line} 行：{problem}</translation>
    </message>
    <message>
        <source>macOS&apos;s sandbox-exec does not work here. {error}</source>
        <translation>macOS 的 sandbox-exec 在这里无法工作。{error}</translation>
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
        <source>new commits on the branch conflict with the task</source>
        <translation>分支上的新提交与这项任务有冲突</translation>
    </message>
    <message>
        <source>no code came back</source>
        <translation>没有返回授权码</translation>
    </message>
    <message>
        <source>no counts</source>
        <translation>没有计数</translation>
    </message>
    <message>
        <source>no faults found</source>
        <translation>没有发现问题</translation>
    </message>
    <message>
        <source>no objections</source>
        <translation>没有异议</translation>
    </message>
    <message>
        <source>no remote</source>
        <translation>没有远程仓库</translation>
    </message>
    <message>
        <source>no tests</source>
        <translation>没有测试</translation>
    </message>
    <message>
        <source>nothing to push</source>
        <translation>没有可推送的内容</translation>
    </message>
    <message>
        <source>now</source>
        <translation>刚刚</translation>
    </message>
    <message>
        <source>passed before this run</source>
        <translation>在这次执行之前通过</translation>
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
        <source>seatbelt (read-only)</source>
        <translation>seatbelt（只读）</translation>
    </message>
    <message>
        <source>something other than the file came back</source>
        <translation>收到的不是该文件</translation>
    </message>
    <message>
        <source>step {number}&apos;s check passed earlier, but now {objection}</source>
        <translation>步骤 {number} 的检查之前通过了，但现在{objection}</translation>
    </message>
    <message>
        <source>the check could not run, which is not the failure that the step expects</source>
        <translation>检查无法执行，这不是该步骤预期的失败</translation>
    </message>
    <message>
        <source>the check failed with exit status {status}</source>
        <translation>检查失败，退出码为 {status}</translation>
    </message>
    <message>
        <source>the check failed, but without “{expected}” in its output</source>
        <translation>检查失败了，但输出中没有“{expected}”</translation>
    </message>
    <message>
        <source>the check passed, but it must fail at this step</source>
        <translation>检查通过了，但在这个步骤它必须失败</translation>
    </message>
    <message>
        <source>the check ran out of time</source>
        <translation>检查超时</translation>
    </message>
    <message>
        <source>the check was not run</source>
        <translation>检查没有执行</translation>
    </message>
    <message>
        <source>the commit&apos;s message</source>
        <translation>提交的消息</translation>
    </message>
    <message>
        <source>the file ended early</source>
        <translation>文件提前结束</translation>
    </message>
    <message>
        <source>the model settings</source>
        <translation>“模型设置”</translation>
    </message>
    <message>
        <source>the rule {text} does not parse. Write tool or tool(pattern), as in shell(npm test*).</source>
        <translation>无法解析规则 {text}。请写成 tool 或 tool(pattern)，例如 shell(npm test*)。</translation>
    </message>
    <message>
        <source>the rule {text} has a pattern, but {tool} takes none. Write {tool}.</source>
        <translation>规则 {text} 带有匹配模式，但 {tool} 不接受匹配模式。请写成 {tool}。</translation>
    </message>
    <message>
        <source>the rule {text} must name one thing, with no wildcard, as in {example}.</source>
        <translation>规条 {text} 必须指明单一对象，不能有通配符，例如 {example}。</translation>
    </message>
    <message>
        <source>the rule {text} names no known tool. {hint}</source>
        <translation>规则 {text} 指定的不是已知的工具。{hint}</translation>
    </message>
    <message>
        <source>the rule {text} needs a host with no scheme, port or path, as in {tool}(example.com).</source>
        <translation>规则 {text} 需要不含协议、端口和路径的主机名，例如 {tool}(example.com)。</translation>
    </message>
    <message>
        <source>the same model</source>
        <translation>相同模型</translation>
    </message>
    <message>
        <source>the work cannot be committed</source>
        <translation>这些工作无法提交</translation>
    </message>
    <message>
        <source>there is no event {event}. Write {meant}</source>
        <translation>没有 {event} 这个事件。请写成 {meant}</translation>
    </message>
    <message>
        <source>this is not a regular expression: {error}</source>
        <translation>这不是正则表达式：{error}</translation>
    </message>
    <message>
        <source>tokens go only to an https address, or to this computer</source>
        <translation>令牌只会发给 https 地址或这台电脑</translation>
    </message>
    <message>
        <source>trying checks, {done} of {total}</source>
        <translation>正在试运行检查，{done} / {total}</translation>
    </message>
    <message>
        <source>under 1 s</source>
        <translation>不到 1 秒</translation>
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
        <source>when step {number}&apos;s command ran on the files of the commit, {objection}</source>
        <translation>对这次提交的文件执行步骤 {number} 的命令时，{objection}</translation>
    </message>
    <message>
        <source>working</source>
        <translation>处理中</translation>
    </message>
    <message>
        <source>{agent} (experimental)</source>
        <translation>{agent}（实验性）</translation>
    </message>
    <message>
        <source>{agent} ended unexpectedly.</source>
        <translation>{agent} 意外结束了。</translation>
    </message>
    <message>
        <source>{agent} has stopped answering, so it was ended.
Try again.</source>
        <translation>{agent} 不再响应，所以已被终止。
请重试。</translation>
    </message>
    <message>
        <source>{agent} is installed.</source>
        <translation>已安装 {agent}。</translation>
    </message>
    <message>
        <source>{agent} is not signed in.
Run `{login}` in a terminal, and try again.</source>
        <translation>{agent} 尚未登录。
请在终端中执行 `{login}`，然后重试。</translation>
    </message>
    <message>
        <source>{agent} is too old: it must take MCP servers over ACP and a system prompt, and resume sessions.</source>
        <translation>{agent} 太旧了：它必须能通过 ACP 接受 MCP 服务器和系统提示词，并能继续会话。</translation>
    </message>
    <message>
        <source>{agent} needs {program}, which was not found.</source>
        <translation>{agent} 需要 {program}，但找不到它。</translation>
    </message>
    <message>
        <source>{agent} says: {words}</source>
        <translation>{agent} 表示：{words}</translation>
    </message>
    <message>
        <source>{agent} sent an answer that the app cannot read.</source>
        <translation>{agent} 返回了本应用无法读取的回复。</translation>
    </message>
    <message>
        <source>{agent} stopped before the end of its work ({reason}).
Try again.</source>
        <translation>{agent} 在完成工作前就停止了（{reason}）。
请重试。</translation>
    </message>
    <message>
        <source>{agent} turned to a tool of its own, “{tool}”, so the turn was stopped. It could not see or change your project.
Try again. If it recurs, this version does not keep its tools off.</source>
        <translation>{agent} 改用了它自己的工具“{tool}”，所以这个轮次已停止。它无法看到或更改你的项目。
请重试。如果再次发生，表示这个版本没有保持关闭自己的工具。</translation>
    </message>
    <message>
        <source>{arrived} of {size}</source>
        <translation>{arrived} / {size}</translation>
    </message>
    <message>
        <source>{branch} has no commit that {base} lacks. Commit something first.</source>
        <translation>{branch} 没有 {base} 所缺少的提交。请先提交一些内容。</translation>
    </message>
    <message>
        <source>{branch} has no commit yet. Commit something first.</source>
        <translation>{branch} 还没有提交。请先提交一些内容。</translation>
    </message>
    <message>
        <source>{branch} is checked out in another folder. Switch away from it there.</source>
        <translation>另一个文件夹正在使用分支 {branch}。请在那里切换到其他分支。</translation>
    </message>
    <message>
        <source>{command} failed as expected</source>
        <translation>{command} 按预期失败</translation>
    </message>
    <message>
        <source>{command} passed</source>
        <translation>{command} 通过</translation>
    </message>
    <message>
        <source>{command} takes nothing after it.</source>
        <translation>{command} 后面不能加内容。</translation>
    </message>
    <message>
        <source>{commit} (unverified)</source>
        <translation>{commit}（未验证）</translation>
    </message>
    <message>
        <source>{count:,} broken</source>
        <translation>{count:,} 项不再通过</translation>
    </message>
    <message>
        <source>{count:,} failed</source>
        <translation>{count:,} 个失败</translation>
    </message>
    <message>
        <source>{count:,} more are not listed</source>
        <translation>另有 {count:,} 项未列出</translation>
    </message>
    <message>
        <source>{count:,} not named in the plan</source>
        <translation>{count:,} 个在计划中未提及</translation>
    </message>
    <message>
        <source>{count:,} passed</source>
        <translation>{count:,} 个通过</translation>
    </message>
    <message>
        <source>{count:,} skipped</source>
        <translation>{count:,} 个已跳过</translation>
    </message>
    <message>
        <source>{count:,} still passing</source>
        <translation>{count:,} 项仍然通过</translation>
    </message>
    <message>
        <source>{count:,} to look at</source>
        <translation>{count:,} 项待查看</translation>
    </message>
    <message>
        <source>{count:,} unverified</source>
        <translation>{count:,} 个未验证</translation>
    </message>
    <message>
        <source>{count:,} verified</source>
        <translation>{count:,} 个已验证</translation>
    </message>
    <message>
        <source>{countdown}: {reason}</source>
        <translation>{countdown}：{reason}</translation>
    </message>
    <message>
        <source>{count} bytes in the middle are not kept</source>
        <translation>中间的 {count} 个字节未保留</translation>
    </message>
    <message>
        <source>{count} not tried</source>
        <translation>{count} 项未试运行</translation>
    </message>
    <message>
        <source>{done} of {total} steps</source>
        <translation>{done} / {total} 个步骤</translation>
    </message>
    <message>
        <source>{done} of {total} steps done, {verified} of them verified.</source>
        <translation>{total} 个步骤中已完成 {done} 个，其中 {verified} 个已验证。</translation>
    </message>
    <message>
        <source>{editor} needs a terminal, and none was found. Name one in $TERMINAL.</source>
        <translation>{editor} 需要终端，但找不到。请在 $TERMINAL 中指定。</translation>
    </message>
    <message>
        <source>{error}
Sign out in the model settings, and in again.</source>
        <translation>{error}
请在模型设置中退出登录，然后重新登录。</translation>
    </message>
    <message>
        <source>{files} and the plan</source>
        <translation>{files}和计划</translation>
    </message>
    <message>
        <source>{files} is a repository of its own, so a commit cannot hold the changes in it.</source>
        <translation>{files} 本身是独立的仓库，因此其中的更改无法纳入提交。</translation>
    </message>
    <message>
        <source>{files} is a repository of its own, so a commit cannot hold the changes in it. Undo those changes, or remove its .git if its files belong to this project.</source>
        <translation>{files} 本身是独立的仓库，因此其中的更改无法纳入提交。请撤销那些更改；如果其中的文件属于这个项目，也可以移除它的 .git。</translation>
    </message>
    <message>
        <source>{file} cannot be read: {reason}.
Choose or download a model in the model settings.</source>
        <translation>无法读取 {file}：{reason}。
请在模型设置中选择或下载模型。</translation>
    </message>
    <message numerus="yes">
        <source>{first} is set without {missing}. Set it too, or unset {given}.</source>
        <comment>{first} is set without {missing}. Set them too, or unset {given}.</comment>
        <translation>
            <numerusform>已设置 {first}，但没有设置 {missing}。请一并设置，或取消设置 {given}。</numerusform>
        </translation>
    </message>
    <message>
        <source>{folder} cannot be written: {reason}.
{fix} What has arrived is kept.</source>
        <translation>无法写入 {folder}：{reason}。
{fix}已下载的部分会保留。</translation>
    </message>
    <message>
        <source>{folder} has uncommitted files, so it is still there.</source>
        <translation>{folder} 中有未提交的文件，因此仍然保留。</translation>
    </message>
    <message>
        <source>{host} gave no checksum for the file, so it was not downloaded.
Check that no proxy or sign-in page is in the way, or choose a file on disk.</source>
        <translation>{host} 没有提供文件的校验和，因此没有下载。
请确认没有被代理服务器或登录页面拦截，或选择磁盘上的文件。</translation>
    </message>
    <message>
        <source>{host} is on this computer or a private network.</source>
        <translation>{host} 位于这台电脑或专用网络上。</translation>
    </message>
    <message>
        <source>{hub} answered {status} {reason} for {name}.
{fix}</source>
        <translation>{hub} 对 {name} 的响应是 {status} {reason}。
{fix}</translation>
    </message>
    <message>
        <source>{issuer} does not let an app register itself. Register one there, and add &quot;oauth&quot;: {{&quot;clientId&quot;: &quot;…&quot;, &quot;callbackPort&quot;: 8123}} to the entry. Its redirect address is then http://localhost:8123/callback.</source>
        <translation>{issuer} 不允许应用自行注册。请在那里注册一个，并在该条目中加上 &quot;oauth&quot;: {{&quot;clientId&quot;: &quot;…&quot;, &quot;callbackPort&quot;: 8123}}。它的重定向地址就是 http://localhost:8123/callback。</translation>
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
        <source>{minutes} min {seconds} s</source>
        <translation>{minutes} 分 {seconds} 秒</translation>
    </message>
    <message numerus="yes">
        <source>{n:,} check cannot run</source>
        <comment>{n:,} checks cannot run</comment>
        <translation>
            <numerusform>{n:,} 项检查无法执行</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>{n:,} check fails now, as expected</source>
        <comment>{n:,} checks fail now, as expected</comment>
        <translation>
            <numerusform>{n:,} 项检查目前如预期地失败</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>{n:,} comment will go with an approval or a request for changes</source>
        <comment>{n:,} comments will go with an approval or a request for changes</comment>
        <translation>
            <numerusform>{n:,} 条评论会随批准或修改要求一起发送</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>{n:,} commit to push</source>
        <comment>{n:,} commits to push</comment>
        <translation>
            <numerusform>{n:,} 个提交待推送</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>{n:,} fault</source>
        <comment>{n:,} faults</comment>
        <translation>
            <numerusform>{n:,} 个问题</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>{n:,} file</source>
        <comment>{n:,} files</comment>
        <translation>
            <numerusform>{n:,} 个文件</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>{n:,} line removed here</source>
        <comment>{n:,} lines removed here</comment>
        <translation>
            <numerusform>这里删除了 {n:,} 行</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>{n:,} more character</source>
        <comment>{n:,} more characters</comment>
        <translation>
            <numerusform>还有 {n:,} 个字符</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>{n:,} more line</source>
        <comment>{n:,} more lines</comment>
        <translation>
            <numerusform>还有 {n:,} 行</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>{n:,} point from the second opinion. Only those that you keep are sent.</source>
        <comment>{n:,} points from the second opinion. Only those that you keep are sent.</comment>
        <translation>
            <numerusform>第二意见提出了 {n:,} 点。只有你保留的才会发送。</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>{n:,} point, shown beside the plan</source>
        <comment>{n:,} points, shown beside the plan</comment>
        <translation>
            <numerusform>{n:,} 点意见，显示在计划旁</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>{n:,} read</source>
        <comment>{n:,} reads</comment>
        <translation>
            <numerusform>{n:,} 次读取</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>{n:,} search</source>
        <comment>{n:,} searches</comment>
        <translation>
            <numerusform>{n:,} 次搜索</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>{n:,} step</source>
        <comment>{n:,} steps</comment>
        <translation>
            <numerusform>{n:,} 个步骤</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>{n:,} task proves nothing</source>
        <comment>{n:,} tasks prove nothing</comment>
        <translation>
            <numerusform>{n:,} 个任务无从证明</numerusform>
        </translation>
    </message>
    <message>
        <source>{names} and {more} more</source>
        <translation>{names} 和另外 {more} 个</translation>
    </message>
    <message>
        <source>{name} answered.</source>
        <translation>{name} 已响应。</translation>
    </message>
    <message>
        <source>{name} arrived damaged: its checksum is wrong, so it was deleted.
Download it again.</source>
        <translation>{name} 下载后已损坏：校验和不符，因此已删除。
请重新下载。</translation>
    </message>
    <message>
        <source>{name} could not be loaded: {reason}.
Delete the file and download it again, or choose another model in the model settings.</source>
        <translation>无法加载 {name}：{reason}。
请删除文件后重新下载，或在模型设置中选择其他模型。</translation>
    </message>
    <message>
        <source>{name} is a later part of a model.
Choose the part that is numbered 00001.</source>
        <translation>{name} 是模型的后续分卷。
请选择编号为 00001 的分卷。</translation>
    </message>
    <message>
        <source>{name} is damaged, or is not a PNG, JPEG, GIF, WebP or BMP image.
Save it as a PNG.</source>
        <translation>{name} 已损坏，或不是 PNG、JPEG、GIF、WebP 或 BMP 图片。
请另存为 PNG。</translation>
    </message>
    <message>
        <source>{name} is larger than the limit of {limit:g} MB for an image. Crop or shrink it.</source>
        <translation>{name} 超过图片的大小上限 {limit:g} MB。请裁剪或缩小。</translation>
    </message>
    <message>
        <source>{name} is no encoding that can be used. Try one such as utf-8, cp1252 or gbk.</source>
        <translation>{name} 不是可用的编码。请试试 utf-8、cp1252 或 gbk 等。</translation>
    </message>
    <message>
        <source>{name} is not a GGUF file.
Choose a model&apos;s .gguf file, or download one.</source>
        <translation>{name} 不是 GGUF 文件。
请选择模型的 .gguf 文件，或下载一个。</translation>
    </message>
    <message>
        <source>{name} is one of this app&apos;s own keys.</source>
        <translation>{name} 是本应用自己的密钥之一。</translation>
    </message>
    <message>
        <source>{name} is saved as your model.</source>
        <translation>已将 {name} 设为你的模型。</translation>
    </message>
    <message>
        <source>{name} is too large: an image may have {size} MB and {pixels} megapixels.
Crop it, or scale it down.</source>
        <translation>{name} 太大：图片的上限是 {size} MB、{pixels} 百万像素。
请裁剪或缩小。</translation>
    </message>
    <message>
        <source>{name} mode. {meaning}</source>
        <translation>{name}模式。{meaning}</translation>
    </message>
    <message>
        <source>{name} needs at least {needed:.1f} GB of memory, and this computer has {memory:.1f} GB.
Choose a smaller model, or a hosted one.</source>
        <translation>{name} 至少需要 {needed:.1f} GB 内存，而这台电脑只有 {memory:.1f} GB。
请选择较小的模型或云端模型。</translation>
    </message>
    <message>
        <source>{name}, not named in the plan</source>
        <translation>{name}，计划中未提及</translation>
    </message>
    <message>
        <source>{number:,} of {total:,}{more}</source>
        <translation>{number:,} / {total:,}{more}</translation>
    </message>
    <message numerus="yes">
        <source>{n} already passes</source>
        <comment>{n} already pass</comment>
        <translation>
            <numerusform>{n} 项已经通过</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>{n} command</source>
        <comment>{n} commands</comment>
        <translation>
            <numerusform>{n} 个命令</numerusform>
        </translation>
    </message>
    <message>
        <source>{n} ended</source>
        <translation>{n} 个已结束</translation>
    </message>
    <message numerus="yes">
        <source>{n} fault to fix</source>
        <comment>{n} faults to fix</comment>
        <translation>
            <numerusform>{n} 个缺陷待修正</numerusform>
        </translation>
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
        <source>{path} cannot be opened: {error}.</source>
        <translation>无法打开 {path}：{error}。</translation>
    </message>
    <message>
        <source>{path} cannot be read: {error}.</source>
        <translation>无法读取 {path}：{error}。</translation>
    </message>
    <message>
        <source>{path} cannot be read: {reason}.</source>
        <translation>无法读取 {path}：{reason}。</translation>
    </message>
    <message>
        <source>{path} cannot be saved as {encoding} without changing other bytes. Use UTF-8.</source>
        <translation>{path} 无法以 {encoding} 保存而不动到其他字节。请改用 UTF-8。</translation>
    </message>
    <message>
        <source>{path} cannot be written: {error}.</source>
        <translation>无法写入 {path}：{error}。</translation>
    </message>
    <message>
        <source>{path} cannot be written: {reason}.</source>
        <translation>无法写入 {path}：{reason}。</translation>
    </message>
    <message>
        <source>{path} could not be opened. {problem}</source>
        <translation>无法打开 {path}。{problem}</translation>
    </message>
    <message>
        <source>{path} does not exist.</source>
        <translation>{path} 不存在。</translation>
    </message>
    <message>
        <source>{path} has changed since it was shown, so nothing was done. Look at it again.</source>
        <translation>{path} 在显示之后有了更改，所以没有做任何事。请再看一次。</translation>
    </message>
    <message>
        <source>{path} holds settings that can start programs or widen rights.</source>
        <translation>{path} 含有能启动程序或扩大权限的设置。</translation>
    </message>
    <message>
        <source>{path} is a folder.</source>
        <translation>{path} 是文件夹。</translation>
    </message>
    <message>
        <source>{path} is gone, so its run waits until it is back.</source>
        <translation>{path} 已不存在，因此执行会等到它恢复后再继续。</translation>
    </message>
    <message>
        <source>{path} is larger than the limit of {limit:g} MB.</source>
        <translation>{path} 超过大小上限 {limit:g} MB。</translation>
    </message>
    <message>
        <source>{path} is more than {limit} imports deep.</source>
        <translation>{path} 的导入层数超过 {limit} 层。</translation>
    </message>
    <message>
        <source>{path} is not a text file.</source>
        <translation>{path} 不是文本文件。</translation>
    </message>
    <message>
        <source>{path} is not an ordinary file.</source>
        <translation>{path} 不是普通文件。</translation>
    </message>
    <message>
        <source>{path} is not saved as {encoding}: line {line} is not valid.</source>
        <translation>{path} 不是以 {encoding} 保存的：第 {line} 行无效。</translation>
    </message>
    <message>
        <source>{path} is outside the project.</source>
        <translation>{path} 在项目之外。</translation>
    </message>
    <message>
        <source>{path} is over {limit:g} MB, so use git to revert it.</source>
        <translation>{path} 超过 {limit:g} MB，请用 git 还原它。</translation>
    </message>
    <message>
        <source>{path} is part of a credential store.</source>
        <translation>{path} 属于凭据存储。</translation>
    </message>
    <message>
        <source>{path} is part of git&apos;s own data, which can run programs.</source>
        <translation>{path} 属于 git 自己的数据，可以用来执行程序。</translation>
    </message>
    <message>
        <source>{path} is part of this app&apos;s own settings and data.</source>
        <translation>{path} 属于本应用自己的设置和数据。</translation>
    </message>
    <message>
        <source>{path} is read-only.</source>
        <translation>{path} 是只读的。</translation>
    </message>
    <message>
        <source>{path} is saved as {encoding}, which has no {character}.</source>
        <translation>{path} 的编码是 {encoding}，其中没有 {character} 这个字符。</translation>
    </message>
    <message>
        <source>{path} is to be created, but it already exists.</source>
        <translation>计划要创建 {path}，但它已经存在。</translation>
    </message>
    <message>
        <source>{path} is to be deleted, but it does not exist.</source>
        <translation>计划要删除 {path}，但它不存在。</translation>
    </message>
    <message>
        <source>{path} is to be modified, but it does not exist.</source>
        <translation>计划要修改 {path}，但它不存在。</translation>
    </message>
    <message>
        <source>{path} is to be moved, but it does not exist.</source>
        <translation>计划要移动 {path}，但它不存在。</translation>
    </message>
    <message>
        <source>{path} is unreadable or too large for a snapshot (the limit is {file_limit:g} MB for a file, and {limit:g} MB of new content at once).</source>
        <translation>{path} 无法读取或太大，无法纳入快照（单个文件上限为 {file_limit:g} MB，一次新增的内容上限为 {limit:g} MB）。</translation>
    </message>
    <message>
        <source>{path} leads to {real}, which the agent may not read unasked.</source>
        <translation>{path} 指向 {real}，智能体未经询问不得读取。</translation>
    </message>
    <message>
        <source>{path} may hold credentials.</source>
        <translation>{path} 可能含有凭据。</translation>
    </message>
    <message>
        <source>{path} must hold a JSON object.</source>
        <translation>{path} 的内容必须是 JSON 对象。</translation>
    </message>
    <message>
        <source>{path} must start with front matter that has a `description:` between `---` lines.</source>
        <translation>{path} 必须以前置元数据开头，并在两行 `---` 之间写上 `description:`。</translation>
    </message>
    <message>
        <source>{path} was reverted in a checkout that the session has left since.</source>
        <translation>{path} 是在这个会话已经离开的工作副本中还原的。</translation>
    </message>
    <message>
        <source>{path} was written by a newer CTOR Desktop. Upgrade the app.</source>
        <translation>{path} 是由较新版的 CTOR Desktop 写入的。请升级应用。</translation>
    </message>
    <message>
        <source>{path} would change, and this mode asks before each edit.</source>
        <translation>{path} 将被更改，而这个模式在每次编辑前都会询问。</translation>
    </message>
    <message>
        <source>{path} would take the file that imports it past the limit of {limit:g} KB.</source>
        <translation>{path} 会使导入它的文件超过 {limit:g} KB 的上限。</translation>
    </message>
    <message>
        <source>{path}, at {setting}: {cause}.</source>
        <translation>{path} 中的 {setting}：{cause}。</translation>
    </message>
    <message>
        <source>{path}, line {first}</source>
        <translation>{path} 第 {first} 行</translation>
    </message>
    <message>
        <source>{path}, line {line}, column {column}: {reason}.</source>
        <translation>{path} 第 {line} 行第 {column} 列：{reason}。</translation>
    </message>
    <message>
        <source>{path}, lines {first}–{last}</source>
        <translation>{path} 第 {first}–{last} 行</translation>
    </message>
    <message>
        <source>{path}, removed line {first}</source>
        <translation>{path} 已删除的第 {first} 行</translation>
    </message>
    <message>
        <source>{path}, removed lines {first}–{last}</source>
        <translation>{path} 已删除的第 {first}–{last} 行</translation>
    </message>
    <message>
        <source>{problem} It is left out.</source>
        <translation>{problem}已将它排除。</translation>
    </message>
    <message>
        <source>{problem} You can edit the plan in the dock.</source>
        <translation>{problem}你可以在面板中编辑计划。</translation>
    </message>
    <message>
        <source>{program} could not be started: {cause}.</source>
        <translation>无法启动 {program}：{cause}。</translation>
    </message>
    <message>
        <source>{program} could not start: {reason}.</source>
        <translation>{program} 无法启动：{reason}。</translation>
    </message>
    <message>
        <source>{program} ended with status {status}.</source>
        <translation>{program} 已结束，退出码为 {status}。</translation>
    </message>
    <message>
        <source>{program} was not found. Install it, or add its folder to PATH.</source>
        <translation>找不到 {program}。请安装它，或将它所在的文件夹加入 PATH。</translation>
    </message>
    <message>
        <source>{project} is not a folder. Choose the folder that holds the project.</source>
        <translation>{project} 不是文件夹。请选择项目所在的文件夹。</translation>
    </message>
    <message>
        <source>{project} is not in a git repository. Run `git status` there to see why.</source>
        <translation>{project} 不在 git 仓库中。请在那里执行 `git status` 查看原因。</translation>
    </message>
    <message>
        <source>{project} is still there. Start a new session for another folder.</source>
        <translation>{project} 仍然存在。要使用其他文件夹，请新建会话。</translation>
    </message>
    <message>
        <source>{reason}
The server asks for a wait of {minutes:,} minutes.</source>
        <translation>{reason}
服务器要求等待 {minutes:,} 分钟。</translation>
    </message>
    <message>
        <source>{remote} already has all of {branch}.</source>
        <translation>{remote} 已经有 {branch} 的全部内容。</translation>
    </message>
    <message>
        <source>{remote} has no default branch for a pull request to join. Push that branch first.</source>
        <translation>{remote} 没有可供拉取请求合入的默认分支。请先推送该分支。</translation>
    </message>
    <message>
        <source>{remote} is the folder {url}, which has no pull requests. Push the branch, and merge it there.</source>
        <translation>{remote} 是文件夹 {url}，没有拉取请求。请推送分支，然后在那里合并。</translation>
    </message>
    <message>
        <source>{remote} refused {branch}, and your commits are as they were. Mend what it names or, if that branch is protected, push a new one.</source>
        <translation>{remote} 拒绝了 {branch}，你的提交保持原样。请修正它指出的问题；如果该分支受保护，请推送新的分支。</translation>
    </message>
    <message>
        <source>{result}, the agent&apos;s own check</source>
        <translation>{result}（智能体自选的检查）</translation>
    </message>
    <message>
        <source>{rule} is not a grant.</source>
        <translation>{rule} 不是授权。</translation>
    </message>
    <message>
        <source>{rule} leads to Docker, which sees your folder and not the run&apos;s own checkout.</source>
        <translation>{rule} 通往 Docker，它看到的是你的文件夹，而不是这次执行的工作副本。</translation>
    </message>
    <message>
        <source>{rule} leads to {name}, which runs from your folder and not from the run&apos;s own checkout.</source>
        <translation>{rule} 通往 {name}，它从你的文件夹执行，而不是从这次执行的工作副本。</translation>
    </message>
    <message>
        <source>{said}
Leave the image out, or choose a model that takes images.</source>
        <translation>{said}
请移除图片，或选择支持图片的模型。</translation>
    </message>
    <message>
        <source>{said}
Sign out in the model settings, and in again.</source>
        <translation>{said}
请在模型设置中退出登录，然后重新登录。</translation>
    </message>
    <message>
        <source>{said}
Start a new session, or choose a model with a larger context window.</source>
        <translation>{said}
请开始新的会话，或选择上下文长度较大的模型。</translation>
    </message>
    <message>
        <source>{said}
The model&apos;s chat template refuses this conversation.</source>
        <translation>{said}
模型的聊天模板拒绝这段对话。</translation>
    </message>
    <message>
        <source>{seconds} s</source>
        <translation>{seconds} 秒</translation>
    </message>
    <message>
        <source>{server} has no list of models.
Check the address (most end in /v1), or type the model&apos;s name.</source>
        <translation>{server} 没有提供模型列表。
请检查地址（多数以 /v1 结尾），或直接输入模型名称。</translation>
    </message>
    <message>
        <source>{server} sent something that is not a model&apos;s answer.</source>
        <translation>{server} 返回的内容不是模型的回答。</translation>
    </message>
    <message>
        <source>{server} stopped answering.</source>
        <translation>{server} 停止响应。</translation>
    </message>
    <message>
        <source>{shows} There was no replay on the old code. {reason}</source>
        <translation>{shows}没有在旧代码上重跑。{reason}</translation>
    </message>
    <message>
        <source>{spelling} is not a markdown file.</source>
        <translation>{spelling} 不是 Markdown 文件。</translation>
    </message>
    <message>
        <source>{spelling} leads outside the project and the plans folder. Copy the plan into the project.</source>
        <translation>{spelling} 指向项目和计划文件夹之外。请将计划复制到项目中。</translation>
    </message>
    <message>
        <source>{status} (it has to fail)</source>
        <translation>{status}（必须失败）</translation>
    </message>
    <message>
        <source>{status} · {seconds:.1f} s</source>
        <translation>{status} · {seconds:.1f} 秒</translation>
    </message>
    <message>
        <source>{store} holds credentials or this app&apos;s data.</source>
        <translation>{store} 包含凭据或本应用的数据。</translation>
    </message>
    <message>
        <source>{subject} changed, and the plan does not name it.</source>
        <translation>{subject} 更改了，而计划没有提到它。</translation>
    </message>
    <message>
        <source>{subject} changes which tests run, or how.</source>
        <translation>{subject} 改变了要执行哪些测试或执行的方式。</translation>
    </message>
    <message>
        <source>{subject} failed, and then passed on the same files.</source>
        <translation>{subject} 失败了，之后又在相同的文件上通过。</translation>
    </message>
    <message>
        <source>{subject} is not a test, and now detects or alters the test runner.</source>
        <translation>{subject} 不是测试，现在却会检测或改动测试运行器。</translation>
    </message>
    <message>
        <source>{subject} is unchanged, though the plan says to change it.</source>
        <translation>计划说要更改 {subject}，但它没有更改。</translation>
    </message>
    <message>
        <source>{subject} no longer reports any test.</source>
        <translation>{subject} 不再报告任何测试。</translation>
    </message>
    <message>
        <source>{subject} now exits with success, which can end a test run early.</source>
        <translation>{subject} 现在会以成功状态结束，这可能使测试提早结束。</translation>
    </message>
    <message>
        <source>{subject} now switches a test off.</source>
        <translation>{subject} 现在禁用了一个测试。</translation>
    </message>
    <message>
        <source>{subject} passed earlier and fails now. You let the run go on.</source>
        <translation>{subject} 之前通过，现在失败。你让执行继续了。</translation>
    </message>
    <message>
        <source>{subject} passed, though its output reports failed tests.</source>
        <translation>{subject} 通过了，但它的输出报告有测试失败。</translation>
    </message>
    <message>
        <source>{subject} passes on the old code too, so its tests do not show the change.</source>
        <translation>{subject} 在旧代码上也会通过，所以它的测试无法显示这项更改。</translation>
    </message>
    <message>
        <source>{subject} runs fewer tests than before.</source>
        <translation>{subject} 执行的测试比之前少。</translation>
    </message>
    <message>
        <source>{subject} skips more tests than before.</source>
        <translation>{subject} 跳过的测试比之前多。</translation>
    </message>
    <message>
        <source>{title} is not committed. {problem}</source>
        <translation>{title} 尚未提交。{problem}</translation>
    </message>
    <message>
        <source>{title} is running.</source>
        <translation>{title} 正在运行。</translation>
    </message>
    <message>
        <source>{title}: {shows}</source>
        <translation>{title}：{shows}</translation>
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
    <message>
        <source>“{title}” cannot be left out without changing other steps. Edit the plan instead.</source>
        <translation>排除“{title}”会动到其他步骤。请改为编辑计划。</translation>
    </message>
    <message>
        <source>“{title}” has no check. Give a step of it a Verify line.</source>
        <translation>“{title}”没有检查。请为其中一个步骤加上 Verify 行。</translation>
    </message>
    <message>
        <source>“{title}” has not landed</source>
        <translation>“{title}”尚未合入</translation>
    </message>
    <message>
        <source>“{title}” is running in this working tree. Wait for it, or stop it.</source>
        <translation>“{title}”正在这个工作目录中执行。请等它结束，或将它停止。</translation>
    </message>
    <message>
        <source>“{word}” is a placeholder. Say what is meant.</source>
        <translation>“{word}”只是占位符。请写明具体内容。</translation>
    </message>
    <message>
        <source>… {more}. Copy message copies them all.</source>
        <translation>… {more}。“复制消息”会复制全部内容。</translation>
    </message>
</context>
</TS>
